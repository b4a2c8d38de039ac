#!lua flags=no-writes
-- Part of a list of posts, newest first. args: key, cursor?, count, viewer?, muting?
--include core/paging
--include posts/personal

return describe_list(function(count) return ids_and_cursors(entries_after(args.key, args.cursor, count)) end)
