#!lua flags=allow-oom
-- Locks or unlocks a thread. args: actor, id, locked, reason
--include core/audit
--include accounts/actor
--include posts/record

local moderator, post = acting_user(), published_post(args.id)
if (post.locked == '1') == args.locked then return end
change_post(post, {locked = args.locked and '1' or '0'})
audit(moderator, args.locked and 'locked' or 'unlocked', 'post ' .. post.id, '/posts/' .. post.id, args.reason)
