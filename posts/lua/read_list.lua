#!lua flags=no-writes
-- Part of a list of posts. args: key, cursor?, count, viewer?, muting?, by_position?
--include core/paging
--include posts/personal

return describe_list(function(count)
  if not args.by_position then return ids_and_cursors(entries_after(args.key, args.cursor, count)) end
  -- Every rank changes as time passes, so only a position makes a lasting cursor.
  local start = tonumber(args.cursor or 0)
  local ids, positions = call('ZREVRANGE', args.key, start, start + count - 1), {}
  for i = 1, #ids do positions[i] = string.format('%d', start + i) end
  return ids, positions
end)
