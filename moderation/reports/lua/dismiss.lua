#!lua flags=allow-oom
-- Closes a target's reports and leaves it be. args: actor, kind, id, reason
--include core/audit
--include accounts/actor
--include moderation/targets

local moderator = acting_user()
-- The public log doesn't say who was reported for nothing.
if close_case(args.kind, args.id) then audit(moderator, 'dismissed reports about', 'a ' .. args.kind, nil, args.reason) end
