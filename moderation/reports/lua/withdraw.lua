#!lua flags=allow-oom
-- Drops one member's reports from these cases. args: user, cases
local Targets = require('moderation/targets')
local Hiding = require('moderation/reports/hiding')

for _, case in ipairs(args.cases) do
  local kind, id = string.match(case, '(%a+) (%d+)')
  call('HDEL', keys.reports(kind, id), args.user)
  if not exists(keys.reports(kind, id)) then
    Targets.close_case(kind, id)
    Hiding.undo(Targets.read(kind, id))
  end
end
