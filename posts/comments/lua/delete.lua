#!lua
-- Marks a comment as deleted by its author; it keeps its place in the thread. args: actor, id
local Users = require('accounts/actor')
local Comments = require('posts/comments/record')
local Lifecycle = require('posts/lifecycle')

Users.acting()
Lifecycle.change(Comments.get(args.id), {deleted = '1'})
