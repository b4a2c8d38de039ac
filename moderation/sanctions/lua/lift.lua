#!lua flags=allow-oom
-- Ends a sanction early. args: actor, user, kind, reason. Refuses: admin_protected, moderator_protected, purging.
local Log = require('core/audit')
local Users = require('accounts/actor')
local Sanctions = require('moderation/sanctions/sanctions')
local Conversations = require('notifications/conversations/conversations')

local moderator = Users.acting()
local user = moderator.role == 'admin' and Users.get(args.user) or Sanctions.subject_to(moderator, args.user)
if call('SISMEMBER', keys.purges(), user.id) == 1 then refuse('purging') end

local flagged = Sanctions.FLAGS[args.kind] and call('DEL', Sanctions.FLAGS[args.kind](user.id)) == 1
call('HDEL', keys.user(user.id), args.kind .. 'Ends', args.kind .. 'Reason')
if flagged or tonumber(user[args.kind .. 'Ends'] or 0) > now then
  Log.write(moderator, 'lifted_' .. args.kind, {name = user.username}, args.reason, user.id)
  Conversations.tell_of_action(moderator, user.id, {event = 'lifted', reason = args.reason, undoes = true})
end
