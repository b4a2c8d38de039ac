#!lua flags=no-writes
-- The id of each post's or comment's section, or ''. args: ids
local Posts = require('posts/record')

local sections = {}
for i, id in ipairs(args.ids) do sections[i] = Posts.section_of(id) or '' end
return sections
