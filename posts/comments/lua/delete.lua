#!lua
-- Marks a comment as deleted by its author; it keeps its place in the thread. args: actor, id
local Users = require('accounts/actor')
local Comments = require('posts/comments/record')

Users.acting()
local comment = Comments.get(args.id)
Comments.change(comment, {deleted = '1'})
Comments.relist(comment)
