#!lua flags=allow-oom
-- args: what, ids. Gives the last entry's id.
local Changes = require('search/changes')

local entry
for _, id in ipairs(args.ids) do entry = Changes.note(args.what, id) end
return entry
