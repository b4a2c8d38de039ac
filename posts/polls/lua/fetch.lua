#!lua flags=no-writes
-- Polls with their answers: those of args.ids, or else the current one. Also args: viewer?
local Answers = require('posts/polls/answers')
local Votes = require('posts/votes/lookup')

local current, polls = call('GET', keys.current_poll()), {}
for _, id in ipairs(args.ids or {current or nil}) do
  if call('HGET', keys.post(id), 'kind') == 'poll' then
    local poll = {record = read_hash(keys.post(id)), answers = {}, is_current = current == tostring(id)}
    for i, answer_id in ipairs(Answers.ids(id)) do
      poll.answers[i] = call('HMGET', keys.answer(answer_id), 'id', 'text', 'votes')
    end
    if args.viewer then poll.my_answer, poll.my_vote = Answers.chosen_by(args.viewer, id), Votes.of(args.viewer, id) end
    polls[#polls + 1] = poll
  end
end
return polls
