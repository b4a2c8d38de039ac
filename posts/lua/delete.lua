#!lua
-- Marks a post as deleted by its author. args: actor, id
local Users = require('accounts/actor')
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')

Users.acting()
local post = Posts.read(args.id)
if post.kind == 'news' and post.state ~= 'published' then refuse('delete_unpublished') end
if post.deleted ~= '1' then Lifecycle.change(post, {deleted = '1'}) end
