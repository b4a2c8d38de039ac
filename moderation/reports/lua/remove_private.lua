#!lua flags=allow-oom
-- Removes a private message, which staff can do only while it is reported. args: actor, id, reason, explanation
local Log = require('core/audit')
local Users = require('accounts/actor')
local Inbox = require('notifications/inbox')
local Conversations = require('notifications/conversations/conversations')
local Targets = require('moderation/targets')

local moderator, message = Users.acting(), Targets.read('private', args.id)
Targets.refuse_if_about(moderator, 'private', args.id)
if not Targets.close_case('private', args.id) then refuse('no_such_private') end
Log.write(moderator, 'upheld_private', {}, args.reason, message and message.userId)
if not message then return end
call('HSET', keys.private_message(message.id), 'removed', '1')
Inbox.review_thread(Inbox.thread_of({conversation = message.conversationId}))
Conversations.announce(message.conversationId, message.id)
Conversations.tell_of_action(moderator, message.userId,
  {event = 'removed_message', item = 'private ' .. message.id, reason = args.reason, explanation = args.explanation})
