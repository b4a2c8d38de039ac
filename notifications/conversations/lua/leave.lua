#!lua flags=allow-oom
-- After one of its members has closed their account. With nobody left to read it, it is deleted.
-- args: id. Gives true if there is more to delete.
local Conversations = require('notifications/conversations/conversations')

local conversation = read_hash(keys.conversation(args.id))
if not conversation then return false end
if conversation.withStaff then
  Conversations.set_closed(conversation, true)
  return false
end
for user_id in string.gmatch(conversation.members, '%d+') do
  if call('HGET', keys.user(user_id), 'status') ~= 'closed' then return false end
end

local messages = keys.conversation_messages(args.id)
for _, id in ipairs(call('ZRANGE', messages, 0, 199)) do
  call('DEL', keys.private_message(id))
  call('ZREM', messages, id)
end
if exists(messages) then return true end
call('DEL', keys.conversation(args.id))
for user_id in string.gmatch(conversation.members, '%d+') do call('ZREM', keys.user_conversations(user_id), args.id) end
return false
