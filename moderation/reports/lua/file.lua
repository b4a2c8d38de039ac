#!lua
-- A member's report; a second one replaces their first. args: actor, kind, id, reason
--include accounts/actor
--include posts/record
--include moderation/targets

local reporter, item = acting_user(), read_target(args.kind, args.id)
if not item or is_gone(item) then missing(args.kind) end

-- A message can leave its board before anyone has looked.
local report = {reporter = reporter.username, reason = args.reason, time = now, message = args.kind == 'message' and item or nil}
call('HSET', keys.reports(args.kind, item.id), reporter.id, cjson.encode(report))
call('ZADD', keys.open_cases(), 'NX', NOW, args.kind .. ' ' .. item.id)
