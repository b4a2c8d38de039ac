#!lua
-- Accepts a proposed poll, which becomes the current one, or refuses it.
-- args: actor, id, accept, reason. Refuses: already_decided.
--include core/audit
--include accounts/actor
--include posts/lifecycle

local moderator, poll = acting_user(), post_of_kind(args.id, 'poll', 'poll')
if poll.state ~= 'candidate' then conflict('already_decided', 'This poll has been ' .. poll.state .. ' already.') end

if args.accept then
  publish_post(poll)
  call('SET', keys.current_poll(), poll.id)
else
  revise_post(poll, {state = 'refused', stateTime = NOW, reason = args.reason})
end
audit(moderator, args.accept and 'accepted' or 'refused', 'poll ' .. poll.id, '/posts/' .. poll.id, args.reason)
