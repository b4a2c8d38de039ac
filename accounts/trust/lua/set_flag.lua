#!lua flags=allow-oom
-- Vouches for a user or marks them as a bot, or undoes that. args: actor, user, flag (vouched or bot), on, reason
local Log = require('core/audit')
local Events = require('core/events')
local Users = require('accounts/actor')

local moderator, user = Users.acting(), Users.get(args.user)
if user.status == 'closed' then refuse('account_closed') end
if (user[args.flag] ~= nil) == args.on then return end
if args.on then call('HSET', keys.user(user.id), args.flag, 1) else call('HDEL', keys.user(user.id), args.flag) end
if args.flag == 'bot' then Events.emit('BotMarked', {user_id = args.user}) end
Log.write(moderator, (args.on and 'set_' or 'unset_') .. args.flag, {name = user.username}, args.reason, user.id)
