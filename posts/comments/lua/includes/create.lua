local Comments = require('posts/comments/record')

local NewComments = {}

-- The comment that a new one answers, if any.
function NewComments.parent_in(post, parent_id)
  if not parent_id then return nil end
  local parent = read_hash(keys.comment(parent_id))
  if not (parent and parent.postId == post.id) then refuse('no_such_parent') end
  if tonumber(parent.depth) >= settings.MAX_REPLY_DEPTH then refuse('too_deep', {limit = settings.MAX_REPLY_DEPTH}) end
  return parent
end

-- Gives it its place in the thread.
function NewComments.place(comment)
  call('ZADD', Comments.replies_key(comment), Comments.reply_order(comment), comment.id)
  for _, post_id in ipairs({comment.postId, Comments.main_post_id(comment)}) do
    if tonumber(comment.createdTime) > tonumber(call('HGET', keys.post(post_id), 'commentedTime') or 0) then
      call('HSET', keys.post(post_id), 'commentedTime', comment.createdTime)
    end
  end
end

-- `past` has held_for?, and for bulk loading: id?, base_score?, deleted?
function NewComments.create(author, post, parent, writing, past)
  local comment = {
    id = tostring(past.id or call('INCR', keys.last_item_id())), postId = post.id, parentId = parent and parent.id,
    depth = parent and parent.depth + 1 or 0, userId = author.id, author = author.username,
    text = writing.text, mentions = writing.mentions ~= '' and writing.mentions or nil,
    score = past.base_score or 0, baseScore = past.base_score, deleted = past.deleted and '1' or nil, createdTime = NOW,
    bot = author.bot, heldFor = past.held_for, held = past.held_for and '1', unannounced = past.held_for and '1',
  }
  Comments.write(comment, comment)
  if not comment.held then NewComments.place(comment) end
  Comments.index(comment)
  return comment
end

return NewComments
