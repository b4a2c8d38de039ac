#!lua flags=allow-oom
-- Puts in the inbox what waits in some threads of a member's dashboard. It can be repeated. args: user, posts
local Items = require('posts/items')
local Inbox = require('notifications/inbox')
local CommentNotes = require('notifications/comments')

local NEWEST = 100
local user_id = tostring(args.user)
local name = ' ' .. (call('HGET', keys.user(user_id), 'username') or '') .. ' '
local function is_named_in(key) return string.find(' ' .. (Items.get(key, 'mentions') or '') .. ' ', name, 1, true) end

for _, post_id in ipairs(args.posts) do
  local since, is_subscribed = call('GET', keys.reading(post_id, user_id)) or 0, call('ZSCORE', keys.subscribers(post_id), user_id)
  local ids = call('ZRANGE', keys.post_comments(post_id), '+inf', '(' .. since, 'BYSCORE', 'REV', 'LIMIT', 0, NEWEST)
  for i = #ids, 1, -1 do
    local comment = Items.read(keys.comment(ids[i]))
    local answered = Items.get(comment.parentId and keys.comment(comment.parentId) or keys.post(post_id), 'userId')
    local kind = answered == user_id and 'reply' or is_named_in(keys.comment(comment.id)) and 'mention' or is_subscribed and 'comment'
    if kind then CommentNotes.add(user_id, kind, comment, true) end
  end
  if #Inbox.unread_in(user_id, post_id) == 0 then
    local kind = is_named_in(keys.post(post_id)) and 'mention' or 'comment'
    Inbox.add(user_id, {kind = kind, post = tostring(post_id), actor = kind == 'mention' and call('HGET', keys.post(post_id), 'userId') or nil}, true)
  end
end
