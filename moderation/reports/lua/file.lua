#!lua
-- A member's report; a second one replaces their first. args: actor, kind, id, reason
--include accounts/actor
--include posts/record
--include moderation/targets
--include moderation/reports/evidence

local reporter, item = acting_user(), read_target(args.kind, args.id)
if not item or is_gone(item) then missing(args.kind) end

-- It may be edited or deleted, or leave its board, before anyone has looked.
local MAX_VERSIONS = 10
local evidence, snapshot = keys.evidence(args.kind, item.id), item
if args.kind == 'user' then
  snapshot = {id = item.id, username = item.username, about = item.about, mentions = item.mentions,
    karma = item.karma, role = item.role, createdTime = item.createdTime, password = '!'}
end
local newest = call('LINDEX', evidence, -1)
if not (newest and same_words(cjson.decode(newest), item)) and call('LLEN', evidence) < MAX_VERSIONS then
  call('RPUSH', evidence, cjson.encode(snapshot))
end

local report = {reporter = reporter.username, reason = args.reason, time = now}
call('HSET', keys.reports(args.kind, item.id), reporter.id, cjson.encode(report))
call('ZADD', keys.open_cases(), 'NX', NOW, args.kind .. ' ' .. item.id)
