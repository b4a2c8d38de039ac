local Events = require('core/events')
local Push = require('core/push')
local Inbox = require('notifications/inbox')

local Conversations = {}

function Conversations.get(id) return read_hash(keys.conversation(id)) or refuse('no_such_conversation') end

function Conversations.item_key(item)
  local kind, id = string.match(item, '(%a+) (%d+)')
  return ({post = keys.post, comment = keys.comment, message = keys.message, private = keys.private_message})[kind](id)
end

function Conversations.create(fields)
  fields.id, fields.lastTime = tostring(call('INCR', keys.last_private_id())), NOW
  write_hash(keys.conversation(fields.id), fields)
  return fields
end

local function set_waiting(conversation, waits)
  local key, waiting = keys.conversation(conversation.id), keys.staff_conversations('waiting')
  if waits then
    call('HSET', key, 'awaitsStaff', 1)
    call('ZADD', waiting, conversation.lastTime, conversation.id)
  else
    call('HDEL', key, 'awaitsStaff')
    call('ZREM', waiting, conversation.id)
  end
end

function Conversations.set_closed(conversation, closed)
  if closed then
    call('HSET', keys.conversation(conversation.id), 'closed', 1)
    set_waiting(conversation, false)
  else
    call('HDEL', keys.conversation(conversation.id), 'closed')
  end
  call('ZREM', keys.staff_conversations(closed and 'open' or 'closed'), conversation.id)
  call('ZADD', keys.staff_conversations(closed and 'closed' or 'open'), conversation.lastTime, conversation.id)
end

-- The stream gets no words: whoever listens asks for them, and is checked then.
function Conversations.announce(conversation_id, message_id)
  Push.send('conversation/' .. conversation_id, 'private_message', {id = tonumber(message_id)})
end

-- `message` has text and mentions, and may have asStaff, event and reason.
function Conversations.append(conversation, sender, message)
  message.id, message.conversationId = tostring(call('INCR', keys.last_private_id())), conversation.id
  message.userId, message.createdTime, conversation.lastTime = sender.id, NOW, NOW
  write_hash(keys.private_message(message.id), message)
  call('ZADD', keys.conversation_messages(conversation.id), message.id, message.id)
  call('HSET', keys.conversation(conversation.id), 'lastTime', NOW)
  call('HDEL', keys.conversation(conversation.id), 'hiddenFrom')
  if conversation.withStaff then
    Conversations.set_closed(conversation, false)
    set_waiting(conversation, not message.asStaff)
    if not message.asStaff then Events.tell_listeners('WorkArrived') end
  end
  for user_id in string.gmatch(conversation.members, '%d+') do
    call('ZADD', keys.user_conversations(user_id), NOW, conversation.id)
    if user_id ~= sender.id then
      local note = {kind = message.asStaff and 'moderation' or 'message', conversation = conversation.id, items = {message.id}}
      if message.asStaff then Inbox.add(user_id, note) else Inbox.fold(user_id, note) end
    end
  end
  Conversations.announce(conversation.id, message.id)
  return message
end

-- Tells a member of a moderator's action, in the one conversation about that item or about their sanction.
-- `action` has event, reason, explanation?, and item? (such as 'post 7').
function Conversations.tell_of_action(moderator, user_id, action)
  if not user_id or user_id == moderator.id or call('HGET', keys.user(user_id), 'status') then return end
  local id = call('HGET', keys.user_cases(user_id), action.item or 'sanction')
  local conversation = id and Conversations.get(id)
  if not conversation or (conversation.closed and not action.item and not action.undoes) then
    if action.undoes then return end
    conversation = Conversations.create({subject = '', members = user_id, withStaff = 1, item = action.item})
    call('HSET', keys.user_cases(user_id), action.item or 'sanction', conversation.id)
  end
  Conversations.append(conversation, moderator,
    {text = action.explanation or '', mentions = '', asStaff = 1, event = action.event, reason = action.reason})
end

return Conversations
