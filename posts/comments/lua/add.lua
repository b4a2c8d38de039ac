#!lua
-- Adds a comment, or holds it for approval. args: actor, post, parent?, writing, screen?, fields?, once?. Gives the record.
-- Refuses: no_such_parent, too_deep, blocked, takes_no_comments, parent_deleted, thread_locked, slow_mode.
local Idempotency = require('core/idempotency')
local Images = require('core/images')
local Users = require('accounts/actor')
local Restrictions = require('accounts/restrictions/checks')
local NewComments = require('posts/comments/create')
local Comments = require('posts/comments/record')
local Holding = require('posts/holding/holding')
local Items = require('posts/items')
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')

local author = Users.acting()
local earlier = Idempotency.earlier_result()
if earlier then return Comments.get(earlier) end

-- The page is the main post's, but a reply stays with its parent, in case a merge is undone.
local main = Posts.published(args.post)
if Visibility.is_merged(main) then main = Posts.published(main.mergedInto) end
local parents_post = args.parent and Posts.read(Items.get(keys.comment(args.parent), 'postId') or 0)
  or (args.fields and args.fields.federatedId and Posts.read(args.post)) -- on its own server, the duplicate is its parent
local post = parents_post and parents_post.mergedInto == main.id and Visibility.has_shown_thread(parents_post) and parents_post or main
local parent = NewComments.parent_in(post, args.parent)
Restrictions.refuse_if_blocked(author)
Sections.refuse_unless_writable(Sections.of(main), author)
if not Visibility.is_shown(main) then refuse('takes_no_comments') end
if parent and not Visibility.is_shown(parent) then refuse('parent_deleted') end
if main.locked == '1' then refuse('thread_locked') end
Holding.refuse_unless_allowed(author, args.writing)
if tonumber(main.slowSeconds or 0) > 0 and not Sections.is_moderator(Sections.of(main), author) then
  local key = keys.commented_recently(main.id, author.id)
  if exists(key) then refuse('slow_mode', {retry_after = math.max(call('TTL', key), 1)}) end
  call('SET', key, 1, 'EX', main.slowSeconds)
end

local cause = Holding.cause(author, args.screen, main.id)
local comment = NewComments.create(author, post, parent, args.writing, {held_for = cause, fields = args.fields})
Lifecycle.add(comment)
Images.register_all(args.writing, '/comments/' .. comment.id)
Idempotency.remember(comment.id)
if cause or args.fields then return comment end

-- An author who had read everything else must not find their own comment counted as new.
local reading = keys.reading(main.id, author.id)
if tonumber(call('GET', reading) or -1) >= tonumber(main.commentedTime or 0) then
  call('SET', reading, NOW, 'EX', settings.READING_LIFETIME)
end
return comment
