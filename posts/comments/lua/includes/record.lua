local Stats = require('core/tally')
local Orders = require('posts/lists/orders')
local Posts = require('posts/record')
local Inbox = require('accounts/inbox/inbox')
local Holding = require('posts/holding/holding')
local Changes = require('posts/search/changes')

local Comments = {}

function Comments.get(id) return read_hash(keys.comment(id)) or refuse('no_such_comment') end

function Comments.replies_key(comment) return keys.replies(comment.parentId or comment.postId) end

-- One number that sorts by score, highest first, and then by id. No two replies share it.
function Comments.reply_order(comment) return string.format('%.0f', comment.id - comment.score * 1e10) end

function Comments.lists_of(comment)
  return {keys.latest_comments(), keys.user_comments(comment.userId), keys.post_comments(comment.postId)}
end

-- The post that its own was merged into, if any.
function Comments.main_post_id(comment)
  local id = call('HGET', keys.post(comment.postId), 'mergedInto')
  return id and id ~= '' and id or nil
end

function Comments.count_merged(main_id)
  local count = 0
  for id in string.gmatch(call('HGET', keys.post(main_id), 'merged') or '', '%d+') do count = count + call('ZCARD', keys.post_comments(id)) end
  Posts.write({id = main_id}, {mergedComments = count, threadVersion = VERSION})
end

-- Every change to a comment goes through here, which is what outdates cached threads.
function Comments.write(comment, changes)
  write_hash(keys.comment(comment.id), changes)
  for field, value in pairs(changes) do comment[field] = value end
  Changes.note_write(comment.id, changes)
  for _, post_id in ipairs({comment.postId, Comments.main_post_id(comment)}) do call('HSET', keys.post(post_id), 'threadVersion', VERSION) end
end

function Comments.change(comment, changes)
  Comments.write(comment, changes)
  Posts.note_change(comment.id)
end

function Comments.list(comment)
  local change
  for _, list in ipairs(Comments.lists_of(comment)) do
    change = Posts.is_gone(comment) and 0 - call('ZREM', list, comment.id) or call('ZADD', list, comment.createdTime, comment.id)
  end
  local unlisted = keys.user_unlisted(comment.userId)
  if Posts.is_gone(comment) then call('ZADD', unlisted, comment.id, comment.id) else call('ZREM', unlisted, comment.id) end
  -- By the kind that the post began as: a link can be edited into a diary.
  Stats.count('comments/' .. call('HGET', keys.post(comment.postId), 'firstKind'), comment.createdTime, change)
end

function Comments.count(post_id)
  Orders.update_active(post_id)
  Posts.write({id = post_id}, {commentCount = call('ZCARD', keys.post_comments(post_id))})
  local main_id = Comments.main_post_id({postId = post_id})
  if main_id then Comments.count_merged(main_id) end
end

-- Brings the lists and the post's count in line with the comment, however often it is called.
function Comments.index(comment)
  Comments.list(comment)
  Comments.count(comment.postId)
  if comment.held then Holding.index(comment) end
end

-- After deleting, removing or restoring it.
function Comments.relist(comment)
  Comments.index(comment)
  Posts.note_change(comment.postId)
  Inbox.review_place(comment.postId)
end

return Comments
