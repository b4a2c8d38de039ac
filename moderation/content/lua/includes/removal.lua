-- Removing and restoring. Each function tells whether it changed anything.
local Push = require('core/push')
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')
local Visibility = require('posts/visibility')

local Removal = {}

local function set_link_removed(post, removed)
  local key = keys.removed_link(post.canonical)
  local is_for_the_site = post.removedBy ~= 'section' and post.removedBy ~= 'origin' and not Visibility.is_restricted(post)
  if removed and is_for_the_site and post.canonical ~= '' and settings.REMOVED_LINK_WINDOW > 0 then
    call('SET', key, post.id, 'EX', settings.REMOVED_LINK_WINDOW)
  elseif call('GET', key) == post.id then
    call('DEL', key)
  end
end

-- An unpublished article that was made from a diary holds the same words, and goes and comes with it.
function Removal.set_draft_removed(diary, removed)
  local draft = Posts.read(call('GET', keys.converted_to(diary.id)) or 0)
  if not draft or draft.state == 'published' then return end
  if removed and draft.removed ~= '1' then
    Lifecycle.change(draft, {removed = '1', removedWith = diary.id})
  elseif not removed and call('HDEL', keys.post(draft.id), 'removedWith') == 1 then
    Lifecycle.change(draft, {removed = '0'})
  end
end

-- A post or a comment. A post's thread goes with it, unless `keeps_thread`.
function Removal.set_item_removed(item, removed, keeps_thread)
  if (item.removed == '1') == removed then return false end
  local changes = {removed = removed and '1' or '0'}
  if not item.postId then changes.threadRemoved = removed and not keeps_thread and '1' or '0' end
  -- Its page is to say how the reports were decided, or to show the comments that are kept.
  if item.state == 'held' and (item.heldFor == 'reports' or (keeps_thread and item.publishedTime)) then
    changes.state, changes.approved = 'published', '1'
  end
  Lifecycle.change(item, changes)
  if not item.postId then
    set_link_removed(item, removed)
    Removal.set_draft_removed(item, removed)
  end
  return true
end

function Removal.set_message_removed(message, removed)
  if (message.removed == '1') == removed then return false end
  message.removed = removed and '1' or '0'
  if removed then
    -- A browser that catches up later must not be sent it.
    if message.pushId then call('XDEL', keys.push_log(), message.pushId .. '-0') end
    Push.send(message.channel, 'removed', {id = tonumber(message.id), retracts = message.pushId})
  else
    message.pushId = Push.send(message.channel, 'message', message)
  end
  write_hash(keys.message(message.id), message)
  return true
end

return Removal
