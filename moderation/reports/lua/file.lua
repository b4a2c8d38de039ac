#!lua
-- A member's report; a second one replaces their first. args: actor, kind, id, reason, duplicate_of?
-- Tells whether there are now enough to hide the item.
local Events = require('core/events')
local Users = require('accounts/actor')
local Items = require('posts/items')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')
local Evidence = require('moderation/reports/evidence')
local Weight = require('moderation/reports/weight')
local Targets = require('moderation/targets')

local reporter, item = Users.acting(), Targets.read(args.kind, args.id)
if not item or Visibility.is_gone(item) or (item.postId and not Visibility.is_shown(item)) then refuse('no_such_' .. args.kind) end
if item.postId then call('HSET', Items.open(keys.comment(item.id)), 'reported', 1) end -- so that it is never sealed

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
  local is_public = Sections.admits(Targets.section_of(args.kind, item.id))
  Events.emit('ReportFiled', is_public and {kind = args.kind, item_id = tonumber(item.id), time = now} or nil)
end
return (args.kind == 'post' or args.kind == 'comment') and Weight.is_enough(args.kind, item)
