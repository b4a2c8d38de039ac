#!lua
-- Adds a comment. args: actor, post, parent?, writing, once?. Gives the record.
-- Refuses: no_such_parent, too_deep, blocked, takes_no_comments, parent_deleted, thread_locked.
local Events = require('core/events')
local Idempotency = require('core/idempotency')
local Images = require('core/images')
local Push = require('core/push')
local Users = require('accounts/actor')
local Dashboard = require('accounts/dashboard/notify')
local Restrictions = require('accounts/restrictions/checks')
local NewComments = require('posts/comments/create')
local Comments = require('posts/comments/record')
local Mentions = require('posts/mentions')
local Posts = require('posts/record')
local CommentNotes = require('accounts/inbox/comments')
local Inbox = require('accounts/inbox/inbox')

local author = Users.acting()
local earlier = Idempotency.earlier_result()
if earlier then return Comments.get(earlier) end

local post = Posts.published(args.post)
local parent = NewComments.parent_in(post, args.parent)
Restrictions.refuse_if_blocked(author)
if Posts.is_gone(post) then refuse('takes_no_comments') end
if parent and Posts.is_gone(parent) then refuse('parent_deleted') end
if post.locked == '1' then refuse('thread_locked') end

local comment = NewComments.create(author, post, parent, args.writing, {})
Images.register_all(args.writing, '/comments/' .. comment.id)
Posts.note_change(comment.id)
Posts.note_change(post.id)

-- An author who had read everything else must not find their own comment counted as new.
local reading = keys.reading(post.id, author.id)
if tonumber(call('GET', reading) or -1) >= tonumber(post.commentedTime or 0) then
  call('SET', reading, NOW, 'EX', settings.READING_LIFETIME)
end
Dashboard.notify((parent or post).userId, post.id, author, now)
CommentNotes.add((parent or post).userId, 'reply', comment)
Mentions.notify(args.writing, post.id, author, nil, comment)
-- To answer a comment is to have read it.
for _, note in ipairs(parent and Inbox.unread_in(author.id, post.id) or {}) do
  if note.items and #note.items == 1 and note.items[1] == parent.id and Inbox.mark_read(author.id, note) then Inbox.announce(author.id) end
end
Events.emit('CommentCreated', {comment_id = tonumber(comment.id)})
Push.send('post/' .. post.id, 'comment', {id = tonumber(comment.id)})
Idempotency.remember(comment.id)
return comment
