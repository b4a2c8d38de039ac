#!lua
-- Adds a comment. args: actor, post, parent?, writing, once?
-- In bulk: id, base_score?, quiet (no limits, notices or events). Gives the record.
-- Refuses: deleted, locked, and a parent that is elsewhere or too deep.
--include core/events
--include core/idempotency
--include core/push
--include accounts/actor
--include accounts/standing/checks
--include posts/mentions
--include posts/comments/create

local author = acting_user()
local earlier = already_created()
if earlier then return existing_comment(earlier) end

local post = published_post(args.post)
local parent = args.parent and read_hash(keys.comment(args.parent))
if args.parent and not (parent and parent.postId == post.id) then
  invalid('parent_id', 'This post has no such comment.')
end
refuse_if_too_deep(parent)
if not args.quiet then
  refuse_if_blocked(author)
  if is_gone(post) then forbid('deleted', 'This post has been deleted, and takes no more comments.') end
  if parent and is_gone(parent) then forbid('deleted', 'That comment has been deleted.') end
  if post.locked == '1' then forbid('locked', 'This thread is locked.') end
end

local comment = create_comment(author, post, parent, args.writing, args.base_score)
if args.quiet then return end

-- An author who had read everything else must not find their own comment counted as new.
local reading = keys.reading(post.id, author.id)
if tonumber(call('GET', reading) or -1) >= tonumber(post.commentedTime or 0) then
  call('SET', reading, NOW, 'EX', settings.READING_LIFETIME)
end
notify((parent or post).userId, post.id, author, now)
notify_mentioned(args.writing, post.id, author)
if exists(keys.subscribers(post.id)) then emit('CommentCreated', {comment_id = tonumber(comment.id)}) end
push('post/' .. post.id, 'comment', {id = tonumber(comment.id)})
remember_created(comment.id)
return comment
