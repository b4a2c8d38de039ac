#!lua
-- Makes a post the home page's headline, or ends that. args: actor, id, featured, reason. Refuses: deleted.
--include core/audit
--include accounts/actor
--include posts/record

local moderator, post = acting_user(), published_post(args.id)
if (call('GET', keys.headline()) == post.id) == args.featured then return end
if args.featured then
  if is_gone(post) then forbid('deleted', 'It has been deleted.') end
  call('SET', keys.headline(), post.id)
else
  call('DEL', keys.headline())
end
audit(moderator, args.featured and 'gave the headline to' or 'took the headline from', 'post ' .. post.id, '/posts/' .. post.id, args.reason)
