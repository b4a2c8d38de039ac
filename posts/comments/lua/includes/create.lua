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

-- `past` is for bulk loading: id?, base_score?, deleted?
function NewComments.create(author, post, parent, writing, past)
  local comment = {
    id = tostring(past.id or call('INCR', keys.last_item_id())), postId = post.id, parentId = parent and parent.id,
    depth = parent and parent.depth + 1 or 0, userId = author.id, author = author.username,
    text = writing.text, mentions = writing.mentions ~= '' and writing.mentions or nil,
    score = past.base_score or 0, baseScore = past.base_score, deleted = past.deleted and '1' or nil, createdTime = NOW,
  }
  Comments.write(comment, comment)
  call('ZADD', Comments.replies_key(comment), Comments.reply_order(comment), comment.id)
  Comments.index(comment)
  if now > tonumber(post.commentedTime or 0) then call('HSET', keys.post(post.id), 'commentedTime', NOW) end
  return comment
end

return NewComments
