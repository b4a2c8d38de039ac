#!lua
-- Counts an answer: a member's once for good, a visitor's once per address and day.
-- args: id, answer, and actor or address. Refuses: poll_closed, already_answered.
--include accounts/actor
--include posts/record
--include posts/polls/answers

local member, poll = args.actor and acting_user(), post_of_kind(args.id, 'poll', 'poll')
if call('GET', keys.current_poll()) ~= poll.id then forbid('poll_closed', 'This poll is not taking answers.') end
local key = keys.answer(args.answer)
if call('HGET', key, 'postId') ~= poll.id then invalid('answer_id', 'Choose one of the answers.') end

if member then
  if answer_of(member.id, poll.id) then conflict('already_answered', 'You have answered this poll already.') end
  call('SADD', keys.answer_voters(args.answer), member.id)
else
  if not call('SET', keys.answered_address(poll.id, args.address), 1, 'NX', 'EX', settings.POLL_ADDRESS_INTERVAL) then
    conflict('already_answered', 'Someone at your address has answered today. Members can answer for themselves.')
  end
  call('HINCRBY', key, 'baseVotes', 1)
end
call('HINCRBY', key, 'votes', 1)
