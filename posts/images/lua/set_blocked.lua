#!lua flags=allow-oom
-- Blocks an image, or undoes that. args: actor, uri, blocked, reason. Gives the checksum of a copy to delete.
--include core/audit
--include accounts/actor
--include posts/images/blocks

local moderator, key = acting_user(), keys.image(args.uri)
if not exists(key) then missing('image') end
local blocked_uri = blocked_as(args.uri)
if args.blocked and blocked_uri == args.uri or not (args.blocked or blocked_uri) then return end

-- The public log says where it was used, and not how to see it.
local path = call('ZREVRANGE', keys.image_uses(args.uri), 0, 0)[1]
audit(moderator, args.blocked and 'blocked' or 'unblocked', 'an image', path, args.reason)
if args.blocked then
  local checksum = block_address(args.uri)
  if checksum then block_checksum(args.uri, checksum) end
  return checksum
end
call('HDEL', keys.blocked_checksums(), call('HGET', keys.image(blocked_uri), 'blockedChecksum') or '')
call('HDEL', keys.image(blocked_uri), 'status', 'blockedChecksum')
call('LREM', keys.blocked_images(), 0, blocked_uri)
call('DEL', keys.image_failure(blocked_uri), keys.image_requested(blocked_uri))
