#!lua flags=allow-oom
-- Sets or clears what staff say of a user. args: actor, user, flag (vouched, bot or noInvites), on, reason
local Log = require('core/audit')
local Events = require('core/events')
local Users = require('accounts/actor')

local moderator, user = Users.acting(), Users.get(args.user)
if user.status == 'closed' then refuse('account_closed') end
if args.flag == 'noInvites' and args.on and Users.is_staff(user) then refuse('moderator_protected') end
if (user[args.flag] ~= nil) == args.on then return end
if args.on then call('HSET', keys.user(user.id), args.flag, 1) else call('HDEL', keys.user(user.id), args.flag) end
if args.flag == 'bot' then Events.emit('BotMarked', {user_id = args.user}) end
Log.write(moderator, (args.on and 'set_' or 'unset_') .. args.flag, {name = user.username}, args.reason, user.id)
if args.flag == 'vouched' and args.on then Events.tell_listeners('Vouched', {moderator = moderator, user_id = user.id}) end
