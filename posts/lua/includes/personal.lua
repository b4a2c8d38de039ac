-- What differs between readers of the same posts.
--include posts/votes/lookup

-- Gives {position from 0, the viewer's vote, unread comments} for those of `ids` that have either.
local function personal_marks(ids)
  local marks, reading_keys, viewer = {}, {}, args.viewer and string.format('%d', args.viewer)
  if not viewer or #ids == 0 then return marks end
  for i = 1, #ids do reading_keys[i] = keys.reading(ids[i], viewer) end
  local votes, readings = call('HMGET', keys.ledger(viewer), unpack(ids)), call('MGET', unpack(reading_keys))
  for i = 1, #ids do
    if votes[i] or readings[i] then
      local unread = readings[i] and call('ZCOUNT', keys.post_comments(ids[i]), '(' .. readings[i], '+inf')
      marks[#marks + 1] = {i - 1, (parse_vote(votes[i])), unread or 0}
    end
  end
  return marks
end

-- Answers for a list with versions in place of records, which each process keeps for itself.
-- `read` gives up to so many ids, and their cursors.
local function describe_list(read)
  local mutes = args.viewer and args.muting and call('SMEMBERS', keys.mutes(args.viewer)) or {}
  local count = args.count + (#mutes > 0 and 10 or 0) -- so that a few muted posts cost no second trip
  local versions, ids, cursors = {}, read(count)
  for i = 1, #ids do versions[i] = call('HGET', keys.post(ids[i]), 'version') end
  return {ids = ids, cursors = cursors, versions = versions, marks = personal_marks(ids), mutes = mutes, more = #ids == count}
end

local function ids_and_cursors(entries)
  local ids, cursors = {}, {}
  for i, entry in ipairs(entries) do ids[i], cursors[i] = entry.id, entry.cursor end
  return ids, cursors
end

-- Every rank changes as time passes, so only a position makes a lasting cursor.
local function describe_top()
  local start = tonumber(args.cursor or 0)
  local described = describe_list(function(count) return call('ZREVRANGE', keys.top(), start, start + count - 1) end)
  described.start = start
  return described
end
