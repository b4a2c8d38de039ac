#!lua flags=no-writes
-- Part of a list of posts, newest first. args: key, cursor?, count, viewer?, muting?
--include core/paging
--include posts/lists

return describe_list(function(count) return entries_after(args.key, args.cursor, count) end)
