#!lua
-- A link or a diary in bulk, with no limits, notices or events. args: actor, id?, fields, writing. Gives the id.
local Images = require('core/images')
local Users = require('accounts/actor')
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')

return for_each_in_batch(function()
  local fields = args.fields
  fields.id, fields.text, fields.mentions = args.id and tostring(args.id), args.writing.text, args.writing.mentions

  local post = Posts.create(Users.acting(), fields.url == '' and 'diary' or 'link', 'published', fields)
  Lifecycle.add(post, {quietly = true, in_bulk = true})
  Images.register_all_lazily(args.writing, '/posts/' .. post.id)
  return post.id
end)
