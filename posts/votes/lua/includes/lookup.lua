local function parse_vote(entry)
  if not entry then return 0, 0 end
  local value, karma = string.match(entry, '(%S+) (%S+)')
  return tonumber(value), tonumber(karma)
end

-- Gives the vote, or 0, and the karma that it credited.
local function vote_of(user_id, item_id) return parse_vote(call('HGET', keys.ledger(user_id), item_id)) end

local function votes_on(user_id, item_ids)
  local votes = {}
  if user_id and #item_ids > 0 then
    for i, entry in ipairs(call('HMGET', keys.ledger(user_id), unpack(item_ids))) do votes[i] = parse_vote(entry) end
  end
  return votes
end
