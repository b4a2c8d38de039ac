-- A member's notifications. Each belongs to a place, so that those of one thread are found at once.
local Events = require('core/events')
local Push = require('core/push')

local Inbox = {}

local REVIEWED_AT_ONCE = 40
local MAILS_PER_THREAD = 3
local MAIL_CHOICES = {reply = 'replies', mention = 'mentions', message = 'messages', moderation = 'moderation'}

function Inbox.place_of(note) return note.conversation and -note.conversation or tonumber(note.post or 0) end

function Inbox.get(user_id, id)
  local stored = call('HGET', keys.notifications(user_id), id)
  return stored and cjson.decode(stored)
end

function Inbox.save(user_id, note) call('HSET', keys.notifications(user_id), note.id, cjson.encode(note)) end

function Inbox.unread_in(user_id, place)
  local notes = {}
  for i, id in ipairs(call('ZRANGE', keys.unread(user_id), place, place, 'BYSCORE')) do notes[i] = Inbox.get(user_id, id) end
  return notes
end

function Inbox.announce(user_id)
  Push.send('inbox/' .. user_id, 'inbox', {count = call('ZCARD', keys.unread(user_id))})
end

function Inbox.mark_read(user_id, note)
  local place = Inbox.place_of(note)
  local was_unread = call('ZREM', keys.unread(user_id), note.id) == 1
  if call('ZCOUNT', keys.unread(user_id), place, place) == 0 then call('SREM', keys.awaiting(place), user_id) end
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

local function is_gone(key)
  local id, deleted, removed, held, state = unpack(call('HMGET', key, 'id', 'deleted', 'removed', 'held', 'state'))
  return not id or deleted == '1' or removed == '1' or held == '1' or state == 'held'
end

-- Whether it is still to be shown. It also takes out of `note.items` the comments or messages that are not.
function Inbox.stands(user_id, note)
  if note.kind == 'moderation' then return not note.post or call('HGET', keys.post(note.post), 'deleted') ~= '1' end
  if Inbox.has_muted(user_id, note.actor) or (note.post and is_gone(keys.post(note.post))) then return false end
  local is_talk = note.kind == 'reply' or note.kind == 'mention' or note.kind == 'comment'
  if is_talk and call('SISMEMBER', keys.silencers(note.post), user_id) == 1 then return false end
  if not note.items then return true end
  local kept = {}
  for _, id in ipairs(note.items) do
    local key = note.conversation and keys.private_message(id) or keys.comment(id)
    local writer = call('HMGET', key, 'userId', 'asStaff')
    if not is_gone(key) and (writer[2] or not Inbox.has_muted(user_id, writer[1])) then kept[#kept + 1] = id end
  end
  note.items = kept
  return #kept > 0
end

-- Someone who hasn't come to read the first few replies in a thread needs no mail about each further one.
local function has_had_enough(user_id, note)
  local count = 0
  for _, each in ipairs(note.kind == 'reply' and Inbox.unread_in(user_id, note.post) or {}) do
    if each.kind == 'reply' then count = count + 1 end
  end
  return count > MAILS_PER_THREAD
end

local function reach_out(user_id, note)
  local payload = {user_id = tonumber(user_id), notification_id = note.id}
  local address, wanted = unpack(call('HMGET', keys.user(user_id), 'email', 'mail'))
  local choice = MAIL_CHOICES[note.kind]
  local is_mailable = address and choice and (note.kind ~= 'moderation' or note.conversation) and not has_had_enough(user_id, note)
  if is_mailable and string.find(wanted or 'moderation', choice, 1, true) then Events.emit('NotificationToMail', payload) end
  if exists(keys.push_subscriptions(user_id)) then Events.emit('NotificationToPush', payload) end
end

function Inbox.has_mention(user_id, post_id)
  for _, stored in ipairs(call('HVALS', keys.notifications(user_id))) do
    local note = cjson.decode(stored)
    if note.kind == 'mention' and not note.items and tostring(note.post) == tostring(post_id) then return true end
  end
end

-- `quietly` sends neither mail nor push.
function Inbox.add(user_id, note, quietly)
  if note.actor == user_id or call('HGET', keys.user(user_id), 'status') == 'closed' or not Inbox.stands(user_id, note) then return end
  note.id, note.time = call('INCR', keys.last_notification_id()), note.time or now
  Inbox.save(user_id, note)
  call('ZADD', keys.inbox(user_id), note.time, note.id)
  call('ZADD', keys.unread(user_id), Inbox.place_of(note), note.id)
  call('SADD', keys.awaiting(Inbox.place_of(note)), user_id)
  for _, oldest in ipairs(call('ZRANGE', keys.inbox(user_id), 0, -settings.MAX_INBOX - 1)) do
    Inbox.drop(user_id, Inbox.get(user_id, oldest))
  end
  Inbox.announce(user_id)
  if not quietly then reach_out(user_id, note) end
end

local MAX_FOLDED, PAUSE = 100, 900

-- Adds an item to the unread notification of the same kind and place, or else makes one.
function Inbox.fold(user_id, note, quietly)
  if not Inbox.stands(user_id, note) then return end
  for _, earlier in ipairs(Inbox.unread_in(user_id, Inbox.place_of(note))) do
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

-- Drops those of a member's unread notifications that no longer stand, in one place or in all.
function Inbox.review(user_id, place)
  local dropped = false
  for _, id in ipairs(call('ZRANGE', keys.unread(user_id), place or '-inf', place or '+inf', 'BYSCORE')) do
    local note = Inbox.get(user_id, id)
    if not Inbox.stands(user_id, note) then
      Inbox.drop(user_id, note)
      dropped = true
    end
  end
  if dropped then Inbox.announce(user_id) end
end

-- After something there was deleted or removed. A worker sees to a place where many wait.
function Inbox.review_place(place)
  if call('SCARD', keys.awaiting(place)) > REVIEWED_AT_ONCE then
    return Events.emit('NotificationsOutdated', {place = tonumber(place)})
  end
  for _, user_id in ipairs(call('SMEMBERS', keys.awaiting(place))) do Inbox.review(user_id, place) end
end

return Inbox
