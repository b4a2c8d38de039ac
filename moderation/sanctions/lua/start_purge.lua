#!lua flags=allow-oom
-- Bans a spammer for good, and has a worker remove all that they did. args: actor, user, reason. Refuses: protected.
--include core/events
--include moderation/sanctions/profile
--include moderation/sanctions/sanctions

local moderator = acting_user()
local user = user_under(moderator)
impose(user, 'ban', nil, args.reason)
clear_profile(user)
call('SADD', keys.purges(), user.id)
emit('SpammerBanned', {user_id = args.user, moderator = moderator.username})
audit_user(moderator, 'banned and removed everything by', user)
