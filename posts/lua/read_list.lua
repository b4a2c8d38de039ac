#!lua flags=no-writes
-- Part of a list of posts. args: key, cursor?, count, viewer?, muting?, by_position?
--include core/paging
--include posts/personal

return describe_list(function(count)
  if not args.by_position then return entries_after(args.key, args.cursor, count) end
  -- Every rank changes as time passes, so only a position makes a lasting cursor.
  local start = tonumber(args.cursor or 0)
  local entries = entries_from(args.key, start, count)
  for i, entry in ipairs(entries) do entry.cursor = tostring(start + i) end
  return entries
end)
