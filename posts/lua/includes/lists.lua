-- Answers for a list of posts. `read` gives up to so many of its entries.
local function describe_list(read)
  local count = args.count + (args.viewer and args.muting and 10 or 0) -- so that a few muted posts cost no second trip
  local ids, cursors = {}, {}
  for i, entry in ipairs(read(count)) do ids[i], cursors[i] = entry.id, entry.cursor end
  return {ids = ids, cursors = cursors, more = #ids == count, muting = args.muting}
end
