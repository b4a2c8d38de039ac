#!lua
-- args: actor, id, urgent. Refuses: not_a_candidate.
--include moderation/review/candidate

local moderator, post = acting_user(), candidate()
if call(args.urgent and 'SADD' or 'SREM', keys.urgent(), post.id) == 1 then
  audit(moderator, args.urgent and 'marked as urgent' or 'marked as not urgent', 'article ' .. post.id, '/posts/' .. post.id)
  announce(post.id, 'urgency')
end
