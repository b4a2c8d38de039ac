#!lua flags=no-writes
-- Part of a list of posts, newest first. args: key, cursor?, count, viewer?, muting?
local Paging = require('core/paging')
local Lists = require('posts/lists/describe')

return Lists.describe(function(count) return Paging.entries_after(args.key, args.cursor, count) end)
