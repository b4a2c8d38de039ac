#!lua flags=allow-oom
-- The public entry names nobody, since sharing a network proves nothing. args: actor, users, reason
local Log = require('core/audit')
local Users = require('accounts/actor')

local moderator = Users.acting()
Log.write(moderator, 'undid_votes', {}, args.reason)
for _, user_id in ipairs(args.users) do Log.write_privately(user_id, moderator, 'undid_votes', args.reason) end
