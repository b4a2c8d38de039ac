#!lua flags=allow-oom
-- Blocks, plonks or bans, in place of any such sanction that has an end.
-- args: actor, user, kind, days?, reason, explanation?. Refuses: admin_protected, moderator_protected, permanent_ban.
local Log = require('core/audit')
local Users = require('accounts/actor')
local Sanctions = require('moderation/sanctions/sanctions')
local Conversations = require('notifications/conversations/conversations')

local moderator = Users.acting()
local user = Sanctions.subject_to(moderator, args.user)
local ends = tonumber(user[args.kind .. 'Ends'] or 0)
if args.days and ends == math.huge then refuse('permanent_ban') end

Sanctions.impose(user, args.kind, args.days, args.reason)
local is_shorter = args.days and ends > now + args.days * 86400
local event = (is_shorter and 'shortened_' or args.days and 'put_' or 'put_permanent_') .. args.kind
Log.write(moderator, event, {name = user.username, days = args.days}, args.reason, user.id)
Conversations.tell_of_action(moderator, user.id, {event = args.kind, reason = args.reason, explanation = args.explanation})
