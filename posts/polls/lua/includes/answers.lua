local Answers = {}

function Answers.ids(poll_id) return call('LRANGE', keys.poll_answers(poll_id), 0, -1) end

function Answers.chosen_by(user_id, poll_id)
  for _, id in ipairs(Answers.ids(poll_id)) do
    if call('SISMEMBER', keys.answer_voters(id), user_id) == 1 then return tonumber(id) end
  end
end

function Answers.create(poll_id, text, id, votes)
  id = id or call('INCR', keys.last_item_id())
  write_hash(keys.answer(id), {id = id, postId = poll_id, text = text, votes = votes or 0, baseVotes = votes or 0})
  return id
end

return Answers
