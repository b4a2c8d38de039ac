#!lua flags=no-writes
-- For each comment: its line if it is sealed, or else its hash, or false. args: ids
local Items = require('posts/items')

local found = {}
for i, id in ipairs(args.ids) do found[i] = Items.line(keys.comment(id)) or read_hash(keys.comment(id)) or false end
return found
