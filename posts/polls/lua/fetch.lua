#!lua flags=no-writes
-- Polls with their answers: those of args.ids, or else the current one. Also args: viewer?
--include posts/votes/lookup
--include posts/polls/answers

local current, polls = call('GET', keys.current_poll()), {}
for _, id in ipairs(args.ids or {current or nil}) do
  if call('HGET', keys.post(id), 'kind') == 'poll' then
    local poll = {record = read_hash(keys.post(id)), answers = {}, is_current = current == tostring(id)}
    for i, answer_id in ipairs(answer_ids(id)) do
      poll.answers[i] = call('HMGET', keys.answer(answer_id), 'id', 'text', 'votes')
    end
    if args.viewer then poll.my_answer, poll.my_vote = answer_of(args.viewer, id), vote_of(args.viewer, id) end
    polls[#polls + 1] = poll
  end
end
return polls
