local Events = require('core/events')
local Push = require('core/push')
local Dashboard = require('accounts/dashboard/notify')
local CommentNotes = require('accounts/inbox/comments')
local Mentions = require('posts/mentions')

local Announcing = {}

-- Tells of a comment that has just become public.
function Announcing.announce(comment, author, writing)
  local answered = call('HGET', comment.parentId and keys.comment(comment.parentId) or keys.post(comment.postId), 'userId')
  Dashboard.notify(answered, comment.postId, author, now)
  CommentNotes.add(answered, 'reply', comment)
  Mentions.notify(writing, comment.postId, author, nil, comment)
  Events.emit('CommentCreated', {comment_id = tonumber(comment.id)})
  local main_id = call('HGET', keys.post(comment.postId), 'mergedInto')
  Push.send('post/' .. (main_id and main_id ~= '' and main_id or comment.postId), 'comment', {id = tonumber(comment.id)})
end

return Announcing
