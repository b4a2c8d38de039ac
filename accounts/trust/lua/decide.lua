#!lua flags=allow-oom
-- Lets an applicant in, or turns them down. args: actor, user, accept, reason. Refuses: no_such_application.
local Log = require('core/audit')
local Events = require('core/events')
local Users = require('accounts/actor')

local moderator, user = Users.acting(), Users.get(args.user)
if call('ZREM', keys.applications(), user.id) == 0 then refuse('no_such_application') end
if args.accept then call('HDEL', keys.user(user.id), 'application') else call('HSET', keys.user(user.id), 'turnedDown', 1) end
Events.emit('ApplicationDecided', {address = user.email or '', username = user.username, accepted = args.accept, reason = args.reason,
  language = user.language or user.browserLanguage or ''})
Events.emit(args.accept and 'UserJoined' or 'ApplicantTurnedDown', {user_id = args.user})
-- The public log doesn't name those who were turned down.
Log.write(moderator, args.accept and 'accepted_application' or 'refused_application', {name = args.accept and user.username or nil})
