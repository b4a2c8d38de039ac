local Votes = {}

function Votes.ledger_entry(value, karma, time, mark)
  return string.format('%d %d %d', value, karma, time / 86400) .. (mark and ' ' .. mark or '')
end

local function parse_vote(entry)
  if not entry then return 0, 0 end
  local value, karma, day = string.match(entry, '(%S+) (%S+) ?(%d*)')
  return tonumber(value), tonumber(karma), tonumber(day) or 0, string.find(entry, 'uncounted') ~= nil, string.find(entry, 'earned') ~= nil
end

-- Gives the vote, or 0, the karma that it credited, the number of its day, whether it is left out of the score,
-- and whether it went towards ending its author's probation.
function Votes.of(user_id, item_id) return parse_vote(call('HGET', keys.ledger(user_id), item_id)) end

function Votes.on(user_id, item_ids)
  local votes = {}
  if user_id and #item_ids > 0 then
    for i, entry in ipairs(call('HMGET', keys.ledger(user_id), unpack(item_ids))) do votes[i] = parse_vote(entry) end
  end
  return votes
end

return Votes
