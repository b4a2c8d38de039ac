#!lua flags=no-writes
-- Part of the posts that have any of some tags, newest first. args: tags, cursor?, count
local Lists = require('posts/lists/describe')
local Synonyms = require('posts/tags/synonyms')

local lists = {}
for i, tag in ipairs(args.tags) do lists[i] = keys.tag_posts(Synonyms.main(tag)) end
return Lists.describe(function(count) return Lists.join({}, lists, count) end)
