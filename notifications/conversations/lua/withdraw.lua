#!lua flags=allow-oom
-- Takes some messages of one conversation away, if they are this user's own.
-- args: conversation, ids, user, and erase (their words go too) or remove (for a spammer)
local Inbox = require('notifications/inbox')
local Conversations = require('notifications/conversations/conversations')

for _, id in ipairs(args.ids) do
  local key = keys.private_message(id)
  local writer, as_staff = unpack(call('HMGET', key, 'userId', 'asStaff'))
  if writer == tostring(args.user) and not as_staff then
    write_hash(key, args.erase and {deleted = '1', text = '', mentions = ''} or {removed = '1'})
  end
end
local conversation = Conversations.get(args.conversation)
if conversation.starter == tostring(args.user) then call('HSET', keys.conversation(conversation.id), 'subject', '') end
Inbox.review_thread(Inbox.thread_of({conversation = conversation.id}))
