#!lua flags=allow-oom
-- Blocks an image, or undoes that. args: actor, uri, blocked, reason. Gives the checksum of a copy to delete.
--include core/audit
--include accounts/actor
--include posts/images/copies

local moderator, key = acting_user(), keys.image(args.uri)
if not exists(key) then missing('image') end
if (call('HGET', key, 'status') == 'Blocked') == args.blocked then return end

-- The public log says where it was used, and not how to see it.
local path = call('ZREVRANGE', keys.image_uses(args.uri), 0, 0)[1]
audit(moderator, args.blocked and 'blocked' or 'unblocked', 'an image', path, args.reason)
if args.blocked then
  call('HSET', key, 'status', 'Blocked')
  call('LPUSH', keys.blocked_images(), args.uri)
  return drop_copy(args.uri)
end
call('HDEL', key, 'status')
call('LREM', keys.blocked_images(), 0, args.uri)
call('DEL', keys.image_failure(args.uri), keys.image_requested(args.uri))
