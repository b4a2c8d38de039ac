local Paging = require('core/paging')

local Lists = {}

-- The result that `PostLists.read_page` takes. `read(n)` gives at most n entries.
function Lists.describe(read)
  local ids, cursors = {}, {}
  for i, entry in ipairs(read(args.count)) do ids[i], cursors[i] = entry.id, entry.cursor end
  return {ids = ids, cursors = cursors, more = #ids == args.count}
end

-- Adds to entries that are ordered by time those of other such lists, each post once.
function Lists.join(entries, others, count)
  local seen, before = {}, #entries
  for _, entry in ipairs(entries) do seen[entry.id] = true end
  for _, key in ipairs(others) do
    for _, entry in ipairs(Paging.entries_after(key, args.cursor, count)) do
      if not seen[entry.id] then entries[#entries + 1], seen[entry.id] = entry, true end
    end
  end
  if #entries == before then return entries end
  for _, entry in ipairs(entries) do entry.time = tonumber(string.match(entry.cursor, '^[^_]+')) end
  table.sort(entries, function(a, b) return a.time > b.time or (a.time == b.time and a.id > b.id) end)
  return {unpack(entries, 1, math.min(count, #entries))}
end

return Lists
