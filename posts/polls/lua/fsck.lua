#!lua flags=allow-oom
local Fsck = require('core/fsck')
local PostChecks = require('posts/fsck')

local records, members = Fsck.records, Fsck.members

function records.answer(id)
  local answer = read_hash(keys.answer(id))
  if not answer then return end
  PostChecks.expect_id_issued(id)
  Fsck.expect_field(keys.answer(id), 'votes', (answer.baseVotes or 0) + call('SCARD', keys.answer_voters(id)))
  local list = keys.poll_answers(answer.postId)
  if not call('LPOS', list, id) then Fsck.report(list, 'lacks ' .. id, 'RPUSH', list, id) end
end

function members.poll_answers(id, _, poll_id)
  local list = keys.poll_answers(poll_id)
  if not exists(keys.answer(id)) and call('LPOS', list, id) then Fsck.report(list, 'holds the lost answer ' .. id, 'LREM', list, 0, id) end
end

function records.current_poll()
  local id = call('GET', keys.current_poll())
  if id and call('HGET', keys.post(id), 'kind') ~= 'poll' then Fsck.report(keys.current_poll(), 'names no poll', 'DEL', keys.current_poll()) end
end

return Fsck.run()
