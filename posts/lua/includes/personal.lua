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
-- `read` gives up to so many ids, and their cursors.
local function describe_list(read)
  local mutes = args.viewer and args.muting and call('SMEMBERS', keys.mutes(args.viewer)) or {}
  local count = args.count + (#mutes > 0 and 10 or 0) -- so that a few muted posts cost no second trip
  local ids, cursors = read(count)
  local versions, marks, votes, unread = {}, {}, personal_marks(ids)
  for i, id in ipairs(ids) do
    versions[i] = call('HGET', keys.post(id), 'version')
    if args.viewer and (votes[i] ~= 0 or unread[i]) then marks[id] = {votes[i], unread[i] or 0} end
  end
  return {ids = ids, cursors = cursors, versions = versions, marks = marks, mutes = mutes, more = #ids == count}
end

local function ids_and_cursors(entries)
  local ids, cursors = {}, {}
  for i, entry in ipairs(entries) do ids[i], cursors[i] = entry.id, entry.cursor end
  return ids, cursors
end
