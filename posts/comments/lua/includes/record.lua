local Events = require('core/events')
local Stats = require('core/tally')
local Latest = require('posts/comments/latest')
local Items = require('posts/items')
local Orders = require('posts/lists/orders')
local Posts = require('posts/record')
local Visibility = require('posts/visibility')

local Comments = {}

function Comments.get(id) return Items.read(keys.comment(id)) or refuse('no_such_comment') end

-- For a member who acts on it: one in a hidden thread isn't there.
function Comments.in_shown_thread(id)
  local comment = Comments.get(id)
  return Visibility.thread_is_shown(comment.postId, args.actor) and comment or refuse('no_such_comment')
end

function Comments.replies_key(comment) return keys.replies(comment.parentId or comment.postId) end

-- One number that sorts by score, highest first, then as an import ordered them, then by id. No two replies share it.
function Comments.reply_order(comment)
  local place = comment.headStart and 0 - math.min(comment.headStart, 40000) * 1e5 - comment.id % 1e5 or comment.id
  return string.format('%.0f', place - comment.score * 1e10)
end

function Comments.is_public(comment)
  return Visibility.is_shown(comment) and call('HGET', keys.post(comment.postId), 'reach') ~= 'restricted'
end

function Comments.count_merged(main_id)
  local count = 0
  for position, id in ipairs(Visibility.threads_on(main_id)) do
    if position > 1 then count = count + call('ZCARD', keys.post_comments(id)) end
  end
  Posts.write({id = main_id}, {mergedComments = count, threadVersion = VERSION})
end

local function on_its_pages(comment, step)
  local main_id = Posts.main_id(comment.postId)
  step(comment.postId)
  if main_id ~= comment.postId then step(main_id) end
end

local function outdate_thread(post_id) call('HSET', keys.post(post_id), 'threadVersion', VERSION) end

-- Outdates the cached threads. What can change who sees a comment, or its words, goes through `Lifecycle.change`.
function Comments.write(comment, changes)
  local key = Items.open(keys.comment(comment.id))
  local replaced = changes.text and call('HGET', key, 'text')
  if Items.part_of(replaced) then
    if not exists(keys.replaced_texts()) then Events.emit('SealedTextReplaced', {since = now}) end
    call('SADD', keys.replaced_texts(), string.sub(replaced, 2))
  end
  if changes.author then call('ZADD', keys.loose_threads(), 'GT', NOW, comment.postId) end -- so that the old name leaves the disk
  write_hash(key, changes)
  for field, value in pairs(changes) do comment[field] = value end
  on_its_pages(comment, outdate_thread)
end

-- After `newest`, a comment's time, has been added to the thread, or anything has left it.
function Comments.count(post_id, newest)
  Orders.update_active(post_id)
  Posts.write({id = post_id}, {commentCount = call('ZCARD', keys.post_comments(post_id)), threadVersion = VERSION})
  on_its_pages({postId = post_id}, function(id)
    if tonumber(newest or 0) > tonumber(call('HGET', keys.post(id), 'commentedTime') or 0) then call('HSET', keys.post(id), 'commentedTime', newest) end
    if id ~= post_id then Comments.count_merged(id) end
  end)
end

-- Brings the lists and the post's count in line with the comment, however often it is called. The lists leave its
-- post's state aside, so that hiding a long thread is one small write; whoever reads them asks for the post too.
function Comments.index(comment, in_bulk)
  local function set(list, is_in)
    if is_in then call('ZADD', list, comment.createdTime, comment.id) else call('ZREM', list, comment.id) end
  end
  local is_public, unlisted = Comments.is_public(comment), keys.user_unlisted(comment.userId)
  local change = Latest.set(comment.id, comment.createdTime, is_public)
  set(keys.user_comments(comment.userId), is_public)
  set(keys.post_comments(comment.postId), Visibility.is_shown(comment))
  if is_public then call('ZREM', unlisted, comment.id) else call('ZADD', unlisted, comment.id, comment.id) end
  -- By the kind that the post began as: a link can be edited into a diary.
  Stats.count('comments/' .. call('HGET', keys.post(comment.postId), 'firstKind'), comment.createdTime, change)
  local has_place = comment.neverShown ~= '1'
  if has_place then call('ZADD', Comments.replies_key(comment), Comments.reply_order(comment), comment.id) end
  if not in_bulk then Comments.count(comment.postId, has_place and comment.createdTime) end
end

return Comments
