#!lua flags=allow-oom
-- Blocks, plonks or bans, in place of any such sanction. args: actor, user, kind, days?, reason. Refuses: protected.
--include moderation/sanctions/sanctions

local moderator = acting_user()
local user = user_under(moderator)
impose(user, args.kind, args.days, args.reason)
local length = args.days and args.days .. '-day ' or 'permanent '
audit_user(moderator, 'put a ' .. length .. args.kind .. ' on', user)
