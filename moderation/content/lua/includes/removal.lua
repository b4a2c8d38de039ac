-- Removing and restoring. Each function tells whether it changed anything.
--include core/push
--include posts/lifecycle
--include posts/comments/record

local function set_link_removed(post, removed)
  local key = keys.removed_link(post.canonical)
  if removed and post.canonical ~= '' and settings.REMOVED_LINK_WINDOW > 0 then
    call('SET', key, post.id, 'EX', settings.REMOVED_LINK_WINDOW)
  elseif call('GET', key) == post.id then
    call('DEL', key)
  end
end

-- An unpublished article that was made from a diary holds the same words, and goes and comes with it.
local function set_draft_removed(diary, removed)
  local draft = read_post(call('GET', keys.converted_to(diary.id)) or 0)
  if not draft or draft.state == 'published' then return end
  if removed and draft.removed ~= '1' then
    revise_post(draft, {removed = '1', removedWith = diary.id})
  elseif not removed and call('HDEL', keys.post(draft.id), 'removedWith') == 1 then
    revise_post(draft, {removed = '0'})
  end
end

local function set_post_removed(post, removed)
  if (post.removed == '1') == removed then return false end
  revise_post(post, {removed = removed and '1' or '0'})
  set_link_removed(post, removed)
  set_draft_removed(post, removed)
  if is_listed(post) then emit('PostRestored', {post_id = tonumber(post.id)}) end
  return true
end

local function set_comment_removed(comment, removed)
  if (comment.removed == '1') == removed then return false end
  change_comment(comment, {removed = removed and '1' or '0'})
  relist_comment(comment)
  return true
end

local function set_message_removed(message, removed)
  if (message.removed == '1') == removed then return false end
  message.removed = removed and '1' or '0'
  if removed then
    -- A browser that catches up later must not be sent it.
    if message.pushId then call('XDEL', keys.push_log(), message.pushId .. '-0') end
    push(message.channel, 'removed', {id = tonumber(message.id), retracts = message.pushId})
  else
    message.pushId = push(message.channel, 'message', message)
  end
  write_hash(keys.message(message.id), message)
  return true
end
