#!lua flags=allow-oom
-- Blocks, plonks or bans, in place of any such sanction that has an end.
-- args: actor, user, kind, days?, reason. Refuses: protected, permanent_ban.
--include moderation/sanctions/sanctions

local moderator = acting_user()
local user = user_under(moderator)
local ends = tonumber(user[args.kind .. 'Ends'] or 0)
if args.days and ends == math.huge then conflict('permanent_ban', 'They are banned for good. To give that an end, lift it first.') end

impose(user, args.kind, args.days, args.reason)
local sanction = (args.days and args.days .. '-day ' or 'permanent ') .. args.kind
local is_shorter = args.days and ends > now + args.days * 86400
audit_user(moderator, 'put a ' .. sanction .. (is_shorter and ', in place of a longer one,' or '') .. ' on', user)
