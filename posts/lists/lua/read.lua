#!lua flags=no-writes
-- Part of a list of posts, highest score first. args: key, also? (more lists, by time too), cursor?, count
local Paging = require('core/paging')
local Lists = require('posts/lists/describe')

return Lists.describe(function(count)
  return Lists.join(Paging.entries_after(args.key, args.cursor, count), args.also or {}, count)
end)
