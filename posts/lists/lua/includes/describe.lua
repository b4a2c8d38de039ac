local Lists = {}

local SPARE = 10 -- as in `queries.py`

-- The result that `PostLists.as_batch` takes. `read(n)` gives at most n entries.
function Lists.describe(read)
  local muting = args.viewer and args.muting or nil
  local count, ids, cursors = args.count + (muting and SPARE or 0), {}, {}
  for i, entry in ipairs(read(count)) do ids[i], cursors[i] = entry.id, entry.cursor end
  return {ids = ids, cursors = cursors, more = #ids == count, muting = muting}
end

return Lists
