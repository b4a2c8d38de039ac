#!lua flags=allow-oom
-- Undoes what a torn log can leave behind: half a post, or one id for both a post and a comment.
local Fsck = require('core/fsck')
local Posts = require('posts/record')

local records = Fsck.records

local function mendable(key, text)
  Fsck.problems[#Fsck.problems + 1] = {key = key, text = text, mendable = true}
  return args.repair
end

-- These states last only within the script that makes the post.
local function is_half_made(post)
  if post.kind == 'news' then return post.state == 'draft' and post.deleted ~= '1' and call('HEXISTS', keys.post(post.id), 'title') == 0 end
  return (post.state == 'draft' or (post.state == 'published' and not post.publishedTime)) and (post.kind == 'link' or post.kind == 'diary')
end

local function voted_on_comment(id, user_id)
  return call('SISMEMBER', keys.comment_votes_for(id), user_id) + call('SISMEMBER', keys.comment_votes_against(id), user_id) > 0
end

local function drop_post(post)
  if not voted_on_comment(post.id, post.userId) then call('HDEL', keys.ledger(post.userId), post.id) end
  call('ZREM', keys.user_articles(post.userId), post.id)
  call('DEL', keys.post(post.id), keys.post_upvotes(post.id), keys.document(post.id), keys.revisions(post.id))
end

-- Moves only what can't be derived; the other checks then mend the lists.
local function renumber_comment(old)
  local new = tostring(call('INCR', keys.last_item_id()))
  call('RENAME', keys.comment(old), keys.comment(new))
  call('HSET', keys.comment(new), 'id', new)
  for _, reply in ipairs(call('ZRANGE', keys.replies(old), 0, -1)) do
    if call('HGET', keys.comment(reply), 'parentId') == old then call('HSET', keys.comment(reply), 'parentId', new) end
  end
  for _, voter in ipairs(call('SUNION', keys.comment_votes_for(old), keys.comment_votes_against(old))) do
    local vote = call('HGET', keys.ledger(voter), old)
    if vote then call('HSET', keys.ledger(voter), new, vote) end
    call('HDEL', keys.ledger(voter), old)
    call('ZREM', keys.voted_comments(voter), old)
  end
  call('DEL', keys.comment_votes_for(old), keys.comment_votes_against(old))
end

function records.post(id)
  local post = Posts.read(id)
  if post and is_half_made(post) then
    if mendable(keys.post(id), 'is half of a write that was cut off') then drop_post(post) end
  elseif post and exists(keys.comment(id)) then
    if mendable(keys.comment(id), 'has the id of a post, and needs another') then renumber_comment(id) end
  end
end

return Fsck.run()
