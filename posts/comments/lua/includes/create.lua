local Comments = require('posts/comments/record')
local Changes = require('posts/search/changes')

local NewComments = {}

-- The comment that a new one answers, if any.
function NewComments.parent_in(post, parent_id)
  if not parent_id then return nil end
  local parent = read_hash(keys.comment(parent_id))
  if not (parent and parent.postId == post.id) then refuse('no_such_parent') end
  if tonumber(parent.depth) >= settings.MAX_REPLY_DEPTH then refuse('too_deep', {limit = settings.MAX_REPLY_DEPTH}) end
  return parent
end

local function note_time(post_id, time)
  for _, id in ipairs({post_id, Comments.main_post_id({postId = post_id})}) do
    if tonumber(time) > tonumber(call('HGET', keys.post(id), 'commentedTime') or 0) then call('HSET', keys.post(id), 'commentedTime', time) end
  end
end

-- Gives it its place in the thread.
function NewComments.place(comment)
  call('ZADD', Comments.replies_key(comment), Comments.reply_order(comment), comment.id)
  note_time(comment.postId, comment.createdTime)
end

-- What `in_bulk` leaves out, once for all of a post's new comments.
function NewComments.finish_loading(post)
  if not post.newest then return end
  note_time(post.id, post.newest)
  call('HSET', keys.post(post.id), 'threadVersion', VERSION)
  Comments.count(post.id)
end

-- `past` has held_for?, and for bulk loading: id?, base_score?, deleted?, in_bulk?
function NewComments.create(author, post, parent, writing, past)
  local comment = {
    id = tostring(past.id or call('INCR', keys.last_item_id())), postId = post.id, parentId = parent and parent.id,
    depth = parent and parent.depth + 1 or 0, userId = author.id, author = author.username,
    text = writing.text, mentions = writing.mentions ~= '' and writing.mentions or nil,
    score = past.base_score or 0, baseScore = past.base_score, deleted = past.deleted and '1' or nil, createdTime = NOW,
    bot = author.bot, heldFor = past.held_for, held = past.held_for and '1', unannounced = past.held_for and '1',
  }
  if past.in_bulk then
    write_hash(keys.comment(comment.id), comment)
    Changes.note('item', comment.id)
    call('ZADD', Comments.replies_key(comment), Comments.reply_order(comment), comment.id)
    Comments.list(comment)
    if now > tonumber(post.newest or 0) then post.newest = NOW end
    return comment
  end
  Comments.write(comment, comment)
  if not comment.held then NewComments.place(comment) end
  Comments.index(comment)
  return comment
end

return NewComments
