#!lua
-- A comment in bulk, with no notices or events. args: actor, post, parent?, writing, id?, base_score?
local Images = require('core/images')
local Users = require('accounts/actor')
local NewComments = require('posts/comments/create')
local Posts = require('posts/record')

local author, post = Users.acting(), Posts.published(args.post)

local past = {id = args.id, base_score = args.base_score}
local comment = NewComments.create(author, post, NewComments.parent_in(post, args.parent), args.writing, past)
Images.register_all_lazily(args.writing, '/comments/' .. comment.id)
