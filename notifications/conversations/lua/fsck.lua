#!lua flags=allow-oom
local Fsck = require('core/fsck')

local records, members = Fsck.records, Fsck.members

local function check_id(id)
  if tonumber(id) > tonumber(call('GET', keys.last_private_id()) or 0) then Fsck.expect_string(keys.last_private_id(), id) end
end

function records.conversation(id)
  local conversation = read_hash(keys.conversation(id))
  if not conversation then return end
  check_id(id)
  for user_id in string.gmatch(conversation.members, '%d+') do
    Fsck.expect_entry(keys.user_conversations(user_id), id, user_id ~= conversation.hiddenFrom and conversation.lastTime)
  end
  Fsck.expect_entry(keys.staff_conversations('open'), id, conversation.withStaff and not conversation.closed and conversation.lastTime)
  Fsck.expect_entry(keys.staff_conversations('waiting'), id, conversation.awaitsStaff and conversation.lastTime)
  Fsck.expect_entry(keys.staff_conversations('closed'), id, conversation.closed and conversation.lastTime)
end

function records.private_message(id)
  local conversation_id = call('HGET', keys.private_message(id), 'conversationId')
  check_id(id)
  if conversation_id then Fsck.expect_entry(keys.conversation_messages(conversation_id), id, id) end
end

function members.conversation_messages(id, _, conversation_id)
  if not exists(keys.private_message(id)) then Fsck.expect_entry(keys.conversation_messages(conversation_id), id, false) end
end

function members.user_conversations(id, _, user_id)
  if not exists(keys.conversation(id)) then Fsck.expect_entry(keys.user_conversations(user_id), id, false) end
end

return Fsck.run()
