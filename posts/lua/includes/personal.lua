-- What differs between readers of the same posts.
--include posts/votes/lookup

-- Gives two lists in the order of `ids`: the viewer's votes, and their numbers of unread comments.
local function personal_marks(ids)
  local votes, unread, reading_keys = votes_on(args.viewer, ids), {}, {}
  if args.viewer and #ids > 0 then
    for i, id in ipairs(ids) do reading_keys[i] = keys.reading(id, args.viewer) end
    for i, read_at in ipairs(call('MGET', unpack(reading_keys))) do
      unread[i] = read_at and call('ZCOUNT', keys.post_comments(ids[i]), '(' .. read_at, '+inf')
    end
  end
  return votes, unread
end

-- Answers for a list with versions in place of records, which each process keeps for itself.
-- `read` gives up to so many entries {id, cursor}.
local function describe_list(read)
  local mutes = args.viewer and args.muting and call('SMEMBERS', keys.mutes(args.viewer)) or {}
  local count = args.count + (#mutes > 0 and 10 or 0) -- so that a few muted posts cost no second trip
  local entries, ids, rows = read(count), {}, {}
  for i, entry in ipairs(entries) do ids[i] = entry.id end
  local votes, unread = personal_marks(ids)
  for i, id in ipairs(ids) do
    rows[i] = {entries[i].cursor, tonumber(id), call('HGET', keys.post(id), 'version'), votes[i] or 0, unread[i] or 0}
  end
  return {rows = rows, mutes = mutes, more = #entries == count}
end
