#!lua flags=no-writes
-- Open cases, oldest first, less those that a moderator is not to see. args: viewer, start, count
local Targets = require('moderation/targets')

local cases, has_other_staff = {}, nil
local entries = call('ZRANGE', keys.open_cases(), args.start, args.start + args.count - 1, 'WITHSCORES')
for i = 1, #entries, 2 do
  local kind, id = string.match(entries[i], '(%a+) (%d+)')
  local is_own = Targets.subject(kind, id) == tostring(args.viewer)
  if is_own and has_other_staff == nil then has_other_staff = Targets.has_other_staff(args.viewer) end
  if not (is_own and has_other_staff) then
    cases[#cases + 1] = {kind = kind, id = tonumber(id), time = tonumber(entries[i + 1]), position = args.start + (i - 1) / 2}
  end
end
return {cases = cases, left_out = #entries / 2 - #cases, total = call('ZCARD', keys.open_cases())}
