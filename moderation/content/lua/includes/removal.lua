-- Removing and restoring. Each function tells whether it changed anything.
--include core/push
--include posts/lifecycle
--include posts/comments/record

local function set_post_removed(post, removed)
  if (post.removed == '1') == removed then return false end
  revise_post(post, {removed = removed and '1' or '0'})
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
