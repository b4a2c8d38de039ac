#!lua
-- Adds a comment, or holds it for approval. args: actor, post, parent?, writing, screen?, once?. Gives the record.
-- Refuses: no_such_parent, too_deep, blocked, takes_no_comments, parent_deleted, thread_locked, slow_mode.
local Idempotency = require('core/idempotency')
local Images = require('core/images')
local Users = require('accounts/actor')
local Inbox = require('accounts/inbox/inbox')
local Restrictions = require('accounts/restrictions/checks')
local Announcing = require('posts/comments/announce')
local NewComments = require('posts/comments/create')
local Comments = require('posts/comments/record')
local Holding = require('posts/holding/holding')
local Posts = require('posts/record')

local author = Users.acting()
local earlier = Idempotency.earlier_result()
if earlier then return Comments.get(earlier) end

-- The page is the main post's, but a reply stays with its parent, in case a merge is undone.
local main = Posts.published(args.post)
if Posts.is_merged(main) then main = Posts.published(main.mergedInto) end
local parents_post = args.parent and Posts.read(call('HGET', keys.comment(args.parent), 'postId') or 0)
local post = parents_post and parents_post.mergedInto == main.id and parents_post or main
local parent = NewComments.parent_in(post, args.parent)
Restrictions.refuse_if_blocked(author)
if Posts.is_gone(main) then refuse('takes_no_comments') end
if parent and Posts.is_gone(parent) then refuse('parent_deleted') end
if main.locked == '1' then refuse('thread_locked') end
Holding.refuse_unless_allowed(author, args.writing)
if tonumber(main.slowSeconds or 0) > 0 and not Users.is_staff(author) then
  local key = keys.commented_recently(main.id, author.id)
  if exists(key) then refuse('slow_mode', {retry_after = math.max(call('TTL', key), 1)}) end
  call('SET', key, 1, 'EX', main.slowSeconds)
end

local cause = Holding.cause(author, args.screen, main.id)
local comment = NewComments.create(author, post, parent, args.writing, {held_for = cause})
Images.register_all(args.writing, '/comments/' .. comment.id)
Idempotency.remember(comment.id)
-- To answer a comment is to have read it.
for _, note in ipairs(parent and Inbox.unread_in(author.id, post.id) or {}) do
  if note.items and #note.items == 1 and note.items[1] == parent.id and Inbox.mark_read(author.id, note) then Inbox.announce(author.id) end
end
if cause then return comment end

Posts.note_change(comment.id)
Posts.note_change(post.id)
-- An author who had read everything else must not find their own comment counted as new.
local reading = keys.reading(main.id, author.id)
if tonumber(call('GET', reading) or -1) >= tonumber(main.commentedTime or 0) then
  call('SET', reading, NOW, 'EX', settings.READING_LIFETIME)
end
Announcing.announce(comment, author, args.writing)
return comment
