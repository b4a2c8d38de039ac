local function answer_ids(poll_id) return call('LRANGE', keys.poll_answers(poll_id), 0, -1) end

local function answer_of(user_id, poll_id)
  for _, id in ipairs(answer_ids(poll_id)) do
    if call('SISMEMBER', keys.answer_voters(id), user_id) == 1 then return tonumber(id) end
  end
end

local function create_answer(poll_id, text, id, votes)
  id = id or call('INCR', keys.last_item_id())
  write_hash(keys.answer(id), {id = id, postId = poll_id, text = text, votes = votes or 0, baseVotes = votes or 0})
  return id
end
