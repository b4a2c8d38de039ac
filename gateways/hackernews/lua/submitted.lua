#!lua flags=no-writes
-- A user's newest public posts and comments, each as {time, id}. args: user, count
local Visibility = require('posts/visibility')

local found, is_public = {}, {}
for _, list in ipairs({keys.user_posts(args.user), keys.user_comments(args.user)}) do
  local entries = call('ZREVRANGE', list, 0, args.count - 1, 'WITHSCORES')
  for i = 1, #entries, 2 do
    local post_id = call('HGET', keys.comment(entries[i]), 'postId')
    if post_id and is_public[post_id] == nil then is_public[post_id] = Visibility.thread_is_public(post_id) end
    if not post_id or is_public[post_id] then found[#found + 1] = {tonumber(entries[i + 1]), tonumber(entries[i])} end
  end
end
return found
