#!lua flags=no-writes
-- A user's newest public posts and comments, each as {time, id}. args: user, count
local Items = require('posts/items')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')

local found, is_shown = {}, {}
for _, list in ipairs({keys.user_posts(args.user), keys.user_comments(args.user)}) do
  local entries = call('ZREVRANGE', list, 0, args.count - 1, 'WITHSCORES')
  for i = 1, #entries, 2 do
    local post_id = Items.get(keys.comment(entries[i]), 'postId')
    if post_id and is_shown[post_id] == nil then is_shown[post_id] = Visibility.thread_is_shown(post_id) end
    local is_public = is_shown[post_id] or (not post_id and Sections.admits(Posts.section_of(entries[i])))
    if is_public then found[#found + 1] = {tonumber(entries[i + 1]), tonumber(entries[i])} end
  end
end
return found
