#!lua flags=allow-oom
-- Bans a spammer for good, and has a worker remove all that they did. args: actor, user, reason.
-- Refuses: admin_protected, moderator_protected.
local Log = require('core/audit')
local Events = require('core/events')
local Users = require('accounts/actor')
local Profiles = require('moderation/sanctions/profile')
local Sanctions = require('moderation/sanctions/sanctions')

local moderator = Users.acting()
local user = Sanctions.subject_to(moderator, args.user)
Sanctions.impose(user, 'ban', nil, args.reason)
Profiles.clear(user)
call('SADD', keys.purges(), user.id)
Events.emit('SpammerBanned', {user_id = args.user, moderator = moderator.username})
Log.write(moderator, 'purged', {name = user.username}, args.reason, user.id)
