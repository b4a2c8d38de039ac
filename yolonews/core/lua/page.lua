#!lua flags=no-writes
-- Entries of a sorted set, newest first. args: key, cursor?, count
local Paging = require('core/paging')

return Paging.entries_after(args.key, args.cursor, args.count)
