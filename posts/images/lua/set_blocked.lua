#!lua flags=allow-oom
-- Blocks an image, or undoes that. args: actor, uri, blocked, reason. Gives the checksum of a copy to delete.
local Log = require('core/audit')
local Users = require('accounts/actor')
local ImageBlocks = require('posts/images/blocks')

local moderator, key = Users.acting(), keys.image(args.uri)
if not exists(key) then refuse('no_such_image') end
local blocked_uri = ImageBlocks.blocked_as(args.uri)
if args.blocked and blocked_uri == args.uri or not (args.blocked or blocked_uri) then return end

-- The public log says where it was used, and not how to see it.
local path = call('ZREVRANGE', keys.image_uses(args.uri), 0, 0)[1]
Log.write(moderator, args.blocked and 'blocked_image' or 'unblocked_image', {path = path}, args.reason)
if args.blocked then
  local checksum = ImageBlocks.block_address(args.uri)
  local known = checksum or call('HGET', key, 'uploadChecksum') -- an upload's file stays, for an unblock
  if known then ImageBlocks.block_checksum(args.uri, known) end
  return checksum
end
call('HDEL', keys.blocked_checksums(), call('HGET', keys.image(blocked_uri), 'blockedChecksum') or '')
call('HDEL', keys.image(blocked_uri), 'status', 'blockedChecksum')
call('LREM', keys.blocked_images(), 0, blocked_uri)
call('DEL', keys.image_failure(blocked_uri), keys.image_requested(blocked_uri))
