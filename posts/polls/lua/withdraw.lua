#!lua flags=allow-oom
-- Withdraws a user's answers to some polls. args: user, polls
local Answers = require('posts/polls/answers')

for _, poll_id in ipairs(args.polls) do
  local answer_id = Answers.chosen_by(args.user, poll_id)
  if answer_id then
    call('SREM', keys.answer_voters(answer_id), args.user)
    call('HINCRBY', keys.answer(answer_id), 'votes', -1)
  end
end
