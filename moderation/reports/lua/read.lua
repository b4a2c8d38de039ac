#!lua flags=no-writes
-- Open cases, oldest first (args: start, count), or the one about a target (args: kind, id).
local Posts = require('posts/record')
local Evidence = require('moderation/reports/evidence')
local Targets = require('moderation/targets')

local REPORTS_SHOWN = 20

local function describe(kind, id)
  local sample, reports = call('HRANDFIELD', keys.reports(kind, id), REPORTS_SHOWN, 'WITHVALUES'), {}
  if #sample == 0 then return nil end
  for n = 2, #sample, 2 do reports[n / 2] = cjson.decode(sample[n]) end
  local record, versions = Targets.read(kind, id), call('LRANGE', keys.evidence(kind, id), 0, -1)
  for n, version in ipairs(versions) do versions[n] = cjson.decode(version) end
  -- Reports of format 2 kept only a message, in the report itself.
  versions[1] = versions[1] or reports[1].message or record
  local changed = record and (Posts.is_gone(record) or record.status == 'closed' or #versions > 1 or not Evidence.same_words(versions[1], record))
  return {kind = kind, versions = versions, present = changed and record or nil, lapsed = not record,
    reports = reports, count = call('HLEN', keys.reports(kind, id))}
end

if args.kind then return {cases = {describe(args.kind, args.id)}} end
local cases = {}
for _, case in ipairs(call('ZRANGE', keys.open_cases(), args.start, args.start + args.count - 1)) do
  cases[#cases + 1] = describe(string.match(case, '(%a+) (%d+)'))
end
return {cases = cases, total = call('ZCARD', keys.open_cases())}
