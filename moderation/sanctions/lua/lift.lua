#!lua flags=allow-oom
-- Ends a sanction early. args: actor, user, kind, reason. Refuses: protected, purging.
--include moderation/sanctions/sanctions

local moderator = acting_user()
local user = moderator.role == 'admin' and existing_user(args.user) or user_under(moderator)
if call('SISMEMBER', keys.purges(), user.id) == 1 then conflict('purging', 'Their posts are still being removed. Try again in a moment.') end

local flagged = FLAGS[args.kind] and call('DEL', FLAGS[args.kind](user.id)) == 1
call('HDEL', keys.user(user.id), args.kind .. 'Ends', args.kind .. 'Reason')
if flagged or tonumber(user[args.kind .. 'Ends'] or 0) > now then audit_user(moderator, 'lifted the ' .. args.kind .. ' on', user) end
