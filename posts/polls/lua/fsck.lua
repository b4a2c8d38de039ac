#!lua flags=allow-oom
--include posts/fsck

function records.answer(id)
  local answer = read_hash(keys.answer(id))
  if not answer then return end
  expect_id_issued(id)
  expect_field(keys.answer(id), 'votes', (answer.baseVotes or 0) + call('SCARD', keys.answer_voters(id)))
  local list = keys.poll_answers(answer.postId)
  if not call('LPOS', list, id) then report(list, 'lacks ' .. id, 'RPUSH', list, id) end
end

function members.poll_answers(id, _, poll_id)
  local list = keys.poll_answers(poll_id)
  if not exists(keys.answer(id)) and call('LPOS', list, id) then report(list, 'holds the lost answer ' .. id, 'LREM', list, 0, id) end
end

function records.current_poll()
  local id = call('GET', keys.current_poll())
  if id and call('HGET', keys.post(id), 'kind') ~= 'poll' then report(keys.current_poll(), 'names no poll', 'DEL', keys.current_poll()) end
end

return run_checks()
