#!lua
-- A comment in bulk, with no notices or events. args: actor, post, parent?, writing, id?, base_score?
local Images = require('core/images')
local Users = require('accounts/actor')
local NewComments = require('posts/comments/create')
local Posts = require('posts/record')

local posts = {}

local outcome = for_each_in_batch(function()
  local author = Users.acting()
  posts[args.post] = posts[args.post] or Posts.published(args.post)
  local post, past = posts[args.post], {id = args.id, base_score = args.base_score, in_bulk = true}
  local comment = NewComments.create(author, post, NewComments.parent_in(post, args.parent), args.writing, past)
  Images.register_all_lazily(args.writing, '/comments/' .. comment.id)
end)
for _, post in pairs(posts) do NewComments.finish_loading(post) end
return outcome
