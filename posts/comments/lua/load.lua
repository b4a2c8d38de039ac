#!lua
-- A comment in bulk, with no notices or events. args: actor, post, parent?, writing, id?, base_score?
local Images = require('core/images')
local Users = require('accounts/actor')
local NewComments = require('posts/comments/create')
local Comments = require('posts/comments/record')
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')

local posts = {}

local outcome = for_each_in_batch(function()
  local author = Users.acting()
  posts[args.post] = posts[args.post] or Posts.published(args.post)
  local post, past = posts[args.post], {id = args.id, base_score = args.base_score}
  local comment = NewComments.create(author, post, NewComments.parent_in(post, args.parent), args.writing, past)
  Lifecycle.add(comment, {quietly = true, in_bulk = true})
  if now > tonumber(post.newest or 0) then post.newest = NOW end
  Images.register_all_lazily(args.writing, '/comments/' .. comment.id)
end)
for _, post in pairs(posts) do Comments.count(post.id, post.newest) end
return outcome
