-- A member's notifications. Each is filed under its thread, so that those of one thread are found at once.
local Events = require('core/events')
local Push = require('core/push')
local Users = require('accounts/actor')
local Items = require('posts/items')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')
local Subscriptions = require('notifications/subscriptions/subscriptions')

local Inbox = {}

local REVIEWED_AT_ONCE = 40
local PAUSED_LIFETIME = 30 * 86400
local MAIL_CHOICES = {reply = 'replies', mention = 'mentions', message = 'messages', moderation = 'moderation'}

-- One number for threads of both kinds: a post's id, or a conversation's with a minus. It is 0 for no thread.
function Inbox.thread_of(note) return note.conversation and -note.conversation or tonumber(note.post or 0) end

function Inbox.get(user_id, id)
  local stored = call('HGET', keys.notifications(user_id), id)
  return stored and cjson.decode(stored)
end

function Inbox.save(user_id, note) call('HSET', keys.notifications(user_id), note.id, cjson.encode(note)) end

function Inbox.unread_in(user_id, thread)
  local notes = {}
  for i, id in ipairs(call('ZRANGE', keys.unread(user_id), thread, thread, 'BYSCORE')) do notes[i] = Inbox.get(user_id, id) end
  return notes
end

function Inbox.announce(user_id)
  Push.send('inbox/' .. user_id, 'inbox', {count = call('ZCARD', keys.unread(user_id))})
end

function Inbox.mark_read(user_id, note)
  local thread = Inbox.thread_of(note)
  local was_unread = call('ZREM', keys.unread(user_id), note.id) == 1
  if call('ZCOUNT', keys.unread(user_id), thread, thread) == 0 then call('SREM', keys.awaiting(thread), user_id) end
  return was_unread
end

function Inbox.drop(user_id, note)
  Inbox.mark_read(user_id, note)
  call('ZREM', keys.inbox(user_id), note.id)
  call('HDEL', keys.notifications(user_id), note.id)
end

function Inbox.has_muted(user_id, actor_id)
  local name, is_bot = unpack(call('HMGET', keys.user(actor_id or 0), 'username', 'bot'))
  if is_bot and call('SISMEMBER', keys.mutes(user_id), 'bots:all') == 1 then return true end
  return name and call('SISMEMBER', keys.mutes(user_id), 'user:' .. string.lower(name)) == 1
end

local function mentions(key, user_id)
  for name in string.gmatch(string.lower(Items.get(key, 'mentions') or ''), '%S+') do
    if (call('GET', keys.user_id_by_name(name)) or call('HGET', keys.former_names(), name)) == tostring(user_id) then return true end
  end
end

local function shows_item(user_id, note, id)
  local key = note.conversation and keys.private_message(id) or keys.comment(id)
  local item = Visibility.read(key)
  if not (item and Visibility.is_shown(item)) or (note.kind == 'mention' and not mentions(key, user_id)) then return false end
  return call('HEXISTS', key, 'asStaff') == 1 or not Inbox.has_muted(user_id, item.userId)
end

local function shows_post(user_id, note, post)
  if note.kind ~= 'reply' and note.kind ~= 'mention' and note.kind ~= 'comment' then return not Visibility.is_gone(post) end
  if Subscriptions.state(user_id, note.post) == 'silenced' then return false end
  -- Nobody is called back to a post that is gone, but a duplicate's comments go on under another.
  if note.items then return Visibility.has_shown_thread(post) and Visibility.is_shown(Visibility.read(keys.post(Posts.main_id(note.post)))) end
  return Visibility.is_shown(post) and (note.kind ~= 'mention' or mentions(keys.post(note.post), user_id))
end

-- It also takes out of `note.items` the comments or messages that are not shown.
function Inbox.is_shown(user_id, note)
  local post = note.post and Visibility.read(keys.post(note.post))
  -- An author is told that their post has moved even if they can't follow it.
  if not Sections.admits(note.section or Sections.of(post), user_id) then return note.event == 'moved_post' end
  if note.kind == 'moderation' then return not (post and post.deleted == '1') end
  if Inbox.has_muted(user_id, note.actor) or (note.post and not (post and shows_post(user_id, note, post))) then return false end
  if not note.items then return true end
  local kept = {}
  for _, id in ipairs(note.items) do kept[#kept + 1] = shows_item(user_id, note, id) and id or nil end
  note.items = kept
  return #kept > 0
end

local function reach_out(user_id, note)
  local payload = {user_id = tonumber(user_id), notification_id = note.id}
  local address, wanted = unpack(call('HMGET', keys.user(user_id), 'email', 'mail'))
  local choice = MAIL_CHOICES[note.kind]
  local is_mailable = address and choice and (note.kind ~= 'moderation' or note.conversation)
  if is_mailable and string.find(wanted or 'moderation', choice, 1, true) then Events.emit('NotificationToMail', payload) end
  if exists(keys.push_subscriptions(user_id)) then Events.emit('NotificationToPush', payload) end
end

-- Whether they have been told of this post's mention, or of this comment.
function Inbox.has_told(user_id, item)
  for _, stored in ipairs(call('HVALS', keys.notifications(user_id))) do
    local note = cjson.decode(stored)
    if item.postId and note.kind ~= 'comment' and not note.conversation and note.items and note.items[1] == item.id then return true end
    if note.kind == 'mention' and not note.items and tostring(note.post) == item.id then return true end
  end
end

local function pause(user_id, note)
  call('SADD', keys.paused_notifications(note.post), user_id .. ' ' .. note.id)
  call('EXPIRE', keys.paused_notifications(note.post), PAUSED_LIFETIME)
end

local function mark_unread(user_id, note)
  call('ZADD', keys.unread(user_id), Inbox.thread_of(note), note.id)
  call('SADD', keys.awaiting(Inbox.thread_of(note)), user_id)
end

-- `quietly` sends neither mail nor push.
function Inbox.add(user_id, note, quietly)
  local status, applies, name = unpack(call('HMGET', keys.user(user_id), 'status', 'application', 'username'))
  if note.actor == user_id or status == 'closed' or (applies and note.post) or Users.is_remote(name) then return end
  local post = note.post and note.items and Visibility.read(keys.post(note.post))
  local waits = post and not Visibility.has_shown_thread(post) -- approved while its thread is hidden
  if not (waits or Inbox.is_shown(user_id, note)) then return end
  note.id, note.time = call('INCR', keys.last_notification_id()), note.time or now
  Inbox.save(user_id, note)
  call('ZADD', keys.inbox(user_id), note.time, note.id)
  if waits then return pause(user_id, note) end
  mark_unread(user_id, note)
  for _, oldest in ipairs(call('ZRANGE', keys.inbox(user_id), 0, -settings.MAX_INBOX - 1)) do
    Inbox.drop(user_id, Inbox.get(user_id, oldest))
  end
  Inbox.announce(user_id)
  if not quietly then reach_out(user_id, note) end
end

local MAX_FOLDED, PAUSE = constant('notifications.models.MAX_FOLDED'), 900

-- Adds an item to the unread notification of the same kind and thread, or else makes one.
function Inbox.fold(user_id, note, quietly)
  if not Inbox.is_shown(user_id, note) then return end
  for _, earlier in ipairs(Inbox.unread_in(user_id, Inbox.thread_of(note))) do
    if earlier.kind == note.kind and earlier.items then
      if #earlier.items < MAX_FOLDED then earlier.items[#earlier.items + 1] = note.items[1] end
      -- A message after a pause is news again; one that follows at once is not.
      if note.conversation and not quietly and now - earlier.time > PAUSE then reach_out(user_id, earlier) end
      earlier.time = note.time or now
      Inbox.save(user_id, earlier)
      return call('ZADD', keys.inbox(user_id), earlier.time, earlier.id)
    end
  end
  Inbox.add(user_id, note, quietly)
end

-- Takes out of a member's count what is no longer shown, in one thread or in all. Unless that is `for_good`,
-- a post's notification is kept, and counts again if what it tells of comes back.
function Inbox.review(user_id, thread, for_good)
  local is_changed = false
  for _, id in ipairs(call('ZRANGE', keys.unread(user_id), thread or '-inf', thread or '+inf', 'BYSCORE')) do
    local note = Inbox.get(user_id, id)
    if not Inbox.is_shown(user_id, note) then
      is_changed = Inbox.mark_read(user_id, note)
      if for_good or not note.post then Inbox.drop(user_id, note) else pause(user_id, note) end
      local is_last = note.post and call('ZCOUNT', keys.unread(user_id), note.post, note.post) == 0
      if is_last and Visibility.has_shown_thread(Visibility.read(keys.post(note.post))) then call('SREM', keys.dashboard(user_id), note.post) end
    end
  end
  if is_changed then Inbox.announce(user_id) end
end

-- `entry` is one of the thread's paused notifications.
function Inbox.resume(thread, entry)
  local user_id, id = string.match(entry, '(%d+) (%d+)')
  local note = Inbox.get(user_id, id)
  if note and not Inbox.is_shown(user_id, note) then return end
  call('SREM', keys.paused_notifications(thread), entry)
  if not note then return end
  mark_unread(user_id, note)
  Inbox.announce(user_id)
end

-- After something in it has changed, gone or come back. A worker sees to a thread where many wait.
function Inbox.review_thread(thread)
  if call('SCARD', keys.awaiting(thread)) + call('SCARD', keys.paused_notifications(thread)) > REVIEWED_AT_ONCE then
    return Events.emit('NotificationsOutdated', {thread = tonumber(thread)})
  end
  for _, entry in ipairs(call('SMEMBERS', keys.paused_notifications(thread))) do Inbox.resume(thread, entry) end
  for _, user_id in ipairs(call('SMEMBERS', keys.awaiting(thread))) do Inbox.review(user_id, thread) end
end

return Inbox
