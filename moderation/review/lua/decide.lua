#!lua
-- Publishes, refuses or sends back a candidate. args: actor, id, decision, reason, force?
-- Refuses: not_a_candidate, not_enough_votes, locked.
--include posts/lifecycle
--include moderation/review/candidate

local moderator, post = acting_user(), candidate()
local accepting = args.decision == 'accept'
if moderator.role ~= 'admin' then
  local staff = call('SCARD', keys.role_holders('moderator')) + call('SCARD', keys.role_holders('admin'))
  local tally = call('SCARD', keys.votes_for(post.id)) - call('SCARD', keys.votes_against(post.id))
  local needed = math.floor(staff / (accepting and settings.ACCEPT_DIVISOR or settings.REFUSE_DIVISOR)) + 1
  if (accepting and tally or -tally) < needed then
    forbid('not_enough_votes', 'That takes ' .. needed .. ' more ' .. (accepting and 'for than against' or 'against than for') ..
      '; the tally is ' .. tally .. '.')
  end
end
if accepting then warn_of_open_locks(post.id, moderator) end

local verb = ({accept = 'published', refuse = 'refused', rewrite = 'sent back'})[args.decision]
if accepting then
  publish_post(post)
  call('HINCRBY', keys.user(post.userId), 'karma', settings.PUBLICATION_KARMA)
else
  revise_post(post, {state = args.decision == 'refuse' and 'refused' or 'draft', stateTime = NOW, reason = args.reason})
end
if args.decision == 'rewrite' then call('DEL', keys.votes_for(post.id), keys.votes_against(post.id)) end
close_stage(post.id, moderator.username .. ' ' .. verb .. ' the article.' .. (args.reason ~= '' and ' ' .. args.reason or ''))
audit(moderator, verb, 'article ' .. post.id, '/posts/' .. post.id, args.reason)
