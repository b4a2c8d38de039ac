#!lua flags=no-writes
-- Entries of a sorted set, newest first. args: key, cursor?, count
--include core/paging
return entries_after(args.key, args.cursor, args.count)
