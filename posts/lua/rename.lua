#!lua flags=allow-oom
-- Puts a member's present name on some of their posts and comments. args: ids, user
local Comments = require('posts/comments/record')
local Items = require('posts/items')
local Posts = require('posts/record')

local author = call('HGET', keys.user(args.user), 'username')
for _, id in ipairs(args.ids) do
  local post = Posts.read(id)
  local item = post or Items.read(keys.comment(id))
  local write = post and Posts.write or Comments.write
  if item and item.userId == tostring(args.user) then write(item, {author = author}) end
end
