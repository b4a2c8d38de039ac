#!lua flags=allow-oom
-- Closes those of these cases that are about one user, and so drops their evidence. args: cases, user
local Targets = require('moderation/targets')

for _, case in ipairs(args.cases) do
  local kind, id = string.match(case, '(%a+) (%d+)')
  if Targets.subject(kind, id) == tostring(args.user) then Targets.close_case(kind, id) end
end
