--include core/tally
--include posts/record

local function existing_comment(id) return read_hash(keys.comment(id)) or missing('comment') end

local function replies_key(comment) return keys.replies(comment.parentId or comment.postId) end

-- One number that sorts by score, highest first, and then by id. No two replies share it.
local function reply_order(comment) return string.format('%.0f', comment.id - comment.score * 1e10) end

local function comment_lists(comment)
  return {keys.latest_comments(), keys.user_comments(comment.userId), keys.post_comments(comment.postId)}
end

-- Every change to a comment goes through here, which is what outdates cached threads.
local function change_comment(comment, changes)
  write_hash(keys.comment(comment.id), changes)
  for field, value in pairs(changes) do comment[field] = value end
  call('HSET', keys.post(comment.postId), 'threadVersion', VERSION)
  note_change(keys.changed_items(), comment.id)
end

-- Brings the lists and the post's count in line with the comment, however often it is called.
local function relist_comment(comment)
  local change
  for _, list in ipairs(comment_lists(comment)) do
    change = is_gone(comment) and 0 - call('ZREM', list, comment.id) or call('ZADD', list, comment.createdTime, comment.id)
  end
  local unlisted = keys.user_unlisted(comment.userId)
  if is_gone(comment) then call('ZADD', unlisted, comment.id, comment.id) else call('ZREM', unlisted, comment.id) end
  -- By the kind that the post began as: a link can be edited into a diary.
  tally('comments/' .. call('HGET', keys.post(comment.postId), 'firstKind'), comment.createdTime, change)
  change_post({id = comment.postId, state = 'published'}, {commentCount = call('ZCARD', keys.post_comments(comment.postId))})
end
