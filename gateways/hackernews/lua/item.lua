#!lua flags=no-writes
-- A published post, a comment or a poll's answer. args: id
local Items = require('posts/items')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')

local MAX_KIDS = 5000
local item = {post = read_hash(keys.post(args.id)), comment = Items.read(keys.comment(args.id)), answer = read_hash(keys.answer(args.id))}
if item.answer then item.post = read_hash(keys.post(item.answer.postId)) end
if item.comment then
  if item.comment.neverShown == '1' or not Visibility.thread_is_shown(item.comment.postId) then return end
elseif not (item.post and Visibility.has_page(item.post) and Sections.admits(Sections.of(item.post))) then
  return
end

item.kids, item.parts = {}, call('LRANGE', keys.poll_answers(args.id), 0, -1)
for _, id in ipairs((item.comment or Visibility.has_shown_thread(item.post)) and Visibility.threads_on(args.id) or {}) do
  for _, kid in ipairs(call('ZRANGE', keys.replies(id), 0, MAX_KIDS - 1)) do table.insert(item.kids, kid) end
end
return item
