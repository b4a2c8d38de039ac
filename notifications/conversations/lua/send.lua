#!lua
-- Writes in a conversation, or starts one. Gives the message's id.
-- args: actor, writing, once?; and either conversation, or subject with to?, as_staff?, item?. No `to` means to staff.
-- Refuses: blocked, not_their_item, recipient_muted, takes_no_messages.
local Log = require('core/audit')
local Idempotency = require('core/idempotency')
local Site = require('core/site')
local Users = require('accounts/actor')
local Restrictions = require('accounts/restrictions/checks')
local Trust = require('accounts/trust/trust')
local Items = require('posts/items')
local Conversations = require('notifications/conversations/conversations')
local Inbox = require('notifications/inbox')

local conversation = args.conversation and Conversations.get(args.conversation)
local is_to_staff = not (conversation or args.to) or (conversation and conversation.withStaff and conversation.members == tostring(args.actor))
local sender = is_to_staff and Users.get(args.actor) or Users.acting() -- a banned member may appeal
if sender.application then refuse('application_waits') end
if sender.status == 'closed' then refuse('account_closed') end
local earlier = Idempotency.earlier_result()
if earlier then return earlier end

local as_staff = not is_to_staff and (args.as_staff or (conversation and conversation.withStaff))
if not is_to_staff then
  local other = Users.get(args.to or string.match(string.gsub(' ' .. conversation.members .. ' ', ' ' .. sender.id .. ' ', ' '), '%d+'))
  local is_welcome = conversation or not other.messagesFrom
    or (other.messagesFrom == 'following' and call('ZSCORE', keys.following(other.id), sender.id))
  if not as_staff then Site.refuse_unless_writable() end
  if not as_staff then Restrictions.refuse_if_blocked(sender) end
  if not (conversation or Users.is_staff(other)) then Trust.refuse_on_probation(sender) end
  local is_group = conversation and string.find(conversation.members, ' .* ') -- only an import makes one
  -- They couldn't answer.
  if not (as_staff or is_group) and Inbox.has_muted(sender.id, other.id) then refuse('recipient_muted', {name = other.username}) end
  -- One refusal for all, so that nobody learns that they are muted.
  if not is_group and (other.status or not (as_staff or (is_welcome and not Inbox.has_muted(other.id, sender.id)))) then
    refuse('takes_no_messages', {name = other.username})
  end
end

local message = {text = args.writing.text, mentions = args.writing.mentions, asStaff = as_staff and 1 or nil}
if not conversation and as_staff then
  if args.item and Items.get(Conversations.item_key(args.item), 'userId') ~= tostring(args.to) then refuse('not_their_item') end
  local case = args.item and call('HGET', keys.user_cases(args.to), args.item)
  conversation = case and Conversations.get(case)
    or Conversations.create({subject = args.subject, members = tostring(args.to), withStaff = 1, item = args.item})
  if args.item then call('HSET', keys.user_cases(args.to), args.item, conversation.id) end
  Log.write_privately(args.to, sender, 'wrote_as_staff', args.subject)
elseif not conversation then
  local members = is_to_staff and sender.id or sender.id .. ' ' .. args.to
  conversation = Conversations.create({subject = args.subject, members = members, withStaff = is_to_staff and 1 or nil, starter = sender.id})
end
Conversations.append(conversation, sender, message)
Idempotency.remember(message.id)
return message.id
