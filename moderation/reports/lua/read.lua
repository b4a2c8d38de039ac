#!lua flags=no-writes
-- Describes cases, or as many of the first as fit in a page; `false` for one that is closed or not to be seen.
-- args: viewer, cases (each with kind and id), first_only? (leaves out the later versions)
local Users = require('accounts/actor')
local Targets = require('moderation/targets')

local REPORTS_SHOWN = 20
local moderator, room = Users.get(args.viewer), settings.MAX_PAGE_SIZE

local function describe(kind, id)
  local sample, reports = call('HRANDFIELD', keys.reports(kind, id), REPORTS_SHOWN, 'WITHVALUES'), {}
  local is_own = #sample > 0 and Targets.subject(kind, id) == tostring(args.viewer)
  if #sample == 0 or not Targets.may_decide(moderator, kind, id) then return false end
  for n = 2, #sample, 2 do
    reports[n / 2] = cjson.decode(sample[n])
    if is_own then reports[n / 2].reporter = nil end
  end
  -- Python decodes these, since Redis does nothing else while a script runs.
  local record, versions = Targets.read(kind, id), call('LRANGE', keys.evidence(kind, id), 0, args.first_only and 0 or -1)
  for _, version in ipairs(versions) do room = room - #version end
  room = room - #(record and record.text or '')
  return {kind = kind, versions = versions, present = record, reports = reports, count = call('HLEN', keys.reports(kind, id))}
end

local cases = {}
for i, case in ipairs(args.cases) do
  cases[i] = describe(case.kind, case.id)
  if room < 0 then break end
end
return cases
