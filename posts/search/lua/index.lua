#!lua flags=allow-oom
-- Brings one post's entries up to date. args: id, modified, terms
local Posts = require('posts/record')
local Index = require('posts/search/index')

if Index.is_as_read(args.id, args.modified) then Index.update(Posts.read(args.id), args.terms) end
