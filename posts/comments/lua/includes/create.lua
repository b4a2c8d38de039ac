local Items = require('posts/items')

local NewComments = {}

-- The comment that a new one answers, if any.
function NewComments.parent_in(post, parent_id)
  if not parent_id then return nil end
  local parent = Items.read(keys.comment(parent_id))
  if not (parent and parent.postId == post.id) then refuse('no_such_parent') end
  if tonumber(parent.depth) >= settings.MAX_REPLY_DEPTH then refuse('too_deep', {limit = settings.MAX_REPLY_DEPTH}) end
  return parent
end

-- A new record, for `Lifecycle.add`. `more` has held_for?, fields?, and for bulk loading: id?, base_score?
function NewComments.create(author, post, parent, writing, more)
  local comment = {
    id = tostring(more.id or call('INCR', keys.last_item_id())), postId = post.id, parentId = parent and parent.id,
    depth = parent and parent.depth + 1 or 0, userId = author.id, author = author.username,
    text = writing.text, mentions = writing.mentions ~= '' and writing.mentions or nil,
    score = more.base_score or 0, baseScore = more.base_score, createdTime = NOW, bot = author.bot,
    state = more.held_for and 'held', heldFor = more.held_for, neverShown = more.held_for and '1',
  }
  for field, value in pairs(more.fields or {}) do comment[field] = value end
  write_hash(keys.comment(comment.id), comment)
  return comment
end

return NewComments
