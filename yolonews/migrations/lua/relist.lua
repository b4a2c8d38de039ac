#!lua flags=allow-oom
-- Puts a duplicate in its own lists, and gives a held post its claim to its link. args: ids
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')
local Visibility = require('posts/visibility')

for _, id in ipairs(args.ids) do
  local post = Posts.read(id)
  if post and (Visibility.is_merged(post) or post.state == 'held') then Lifecycle.change(post, {}, {quietly = true}) end
end
