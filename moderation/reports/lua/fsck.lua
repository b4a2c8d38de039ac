#!lua flags=allow-oom
local Fsck = require('core/fsck')

local records, members = Fsck.records, Fsck.members

local function check_case(kind, id)
  local case = kind .. ' ' .. id
  Fsck.expect_entry(keys.open_cases(), case, exists(keys.reports(kind, id)) and (call('ZSCORE', keys.open_cases(), case) or NOW))
end

function records.reports(kind, id) check_case(kind, id) end
function records.evidence(kind, id)
  local key = keys.evidence(kind, id)
  if exists(key) and not exists(keys.reports(kind, id)) then Fsck.report(key, 'belongs to no report', 'DEL', key) end
end
function members.open_cases(case) check_case(string.match(case, '(%a+) (%d+)')) end

return Fsck.run()
