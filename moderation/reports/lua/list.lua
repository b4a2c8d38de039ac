#!lua flags=no-writes
-- The open cases that a moderator may decide, oldest first. args: viewer, start, count
-- Also gives how many there are from `start` on, as far as it has looked.
local Users = require('accounts/actor')
local Targets = require('moderation/targets')

local MOST_LOOKED_AT = constant('moderation.targets.MOST_LOOKED_AT')
local moderator, cases, total = Users.get(args.viewer), {}, 0
local entries = call('ZRANGE', keys.open_cases(), args.start, args.start + MOST_LOOKED_AT - 1, 'WITHSCORES')
for i = 1, #entries, 2 do
  local kind, id = string.match(entries[i], '(%a+) (%d+)')
  if Targets.may_decide(moderator, kind, id) then
    total = total + 1
    cases[#cases + 1] = total <= args.count and {kind = kind, id = tonumber(id), time = tonumber(entries[i + 1]), position = args.start + (i - 1) / 2} or nil
  end
end
return {cases = cases, total = total}
