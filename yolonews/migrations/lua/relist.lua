#!lua flags=allow-oom
-- Puts duplicates, questions and things shown in their lists, and gives a held post its claim to its link. args: ids
local Lifecycle = require('posts/lifecycle')
local Listing = require('posts/listing')
local Posts = require('posts/record')
local Visibility = require('posts/visibility')

local function is_marked(post) return Listing.is_marked(post, 'ask') or Listing.is_marked(post, 'show') end

for _, id in ipairs(args.ids) do
  local post = Posts.read(id)
  if post and (Visibility.is_merged(post) or post.state == 'held' or is_marked(post)) then Lifecycle.change(post, {}, {quietly = true}) end
end
