#!lua
-- A member's report; a second one replaces their first. args: actor, kind, id, reason, duplicate_of?
-- Tells whether there are now enough to hide the item.
local Users = require('accounts/actor')
local Posts = require('posts/record')
local Evidence = require('moderation/reports/evidence')
local Targets = require('moderation/targets')
local Events = require('core/events')
local Weight = require('moderation/reports/weight')

local reporter, item = Users.acting(), Targets.read(args.kind, args.id)
if not item or Posts.is_gone(item) then refuse('no_such_' .. args.kind) end

-- It may be edited or deleted, or leave its board, before anyone has looked.
local MAX_VERSIONS = 10
local evidence = keys.evidence(args.kind, item.id)
local newest = call('LINDEX', evidence, -1)
if not (newest and Evidence.same_words(cjson.decode(newest), item)) and call('LLEN', evidence) < MAX_VERSIONS then
  call('RPUSH', evidence, cjson.encode(Evidence.snapshot(args.kind, item)))
end

local report = {reporter = reporter.username, reason = args.reason, time = now, duplicateOf = args.duplicate_of}
call('HSET', keys.reports(args.kind, item.id), reporter.id, cjson.encode(report))
if call('ZADD', keys.open_cases(), 'NX', NOW, args.kind .. ' ' .. item.id) == 1 then
  call('SET', keys.work_arrived(), NOW)
  Events.emit('ReportFiled', {kind = args.kind, item_id = tonumber(item.id), time = now})
end
return (args.kind == 'post' or args.kind == 'comment') and Weight.is_enough(args.kind, item)
