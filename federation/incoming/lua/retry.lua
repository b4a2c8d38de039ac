#!lua flags=allow-oom
-- Puts some parked activities that are due back into their lanes. Tells whether there were any.
local Hosts = require('federation/hosts/hosts')
local Lanes = require('federation/lanes')

local due = call('ZRANGE', keys.parked_due(), '-inf', NOW, 'BYSCORE', 'LIMIT', 0, 50)
for _, name in ipairs(due) do
  local host, number = string.match(name, '(%S+) 0*(%d+)')
  local entry = call('HGET', keys.parked(host), number)
  if entry then
    Lanes.push('in', host, entry)
    Hosts.charge_waiting(host, -#entry, 'parked')
    Hosts.charge_waiting(host, #entry, 'lane')
  end
  call('HDEL', keys.parked(host), number)
  call('ZREM', keys.parked_due(), name)
end
return #due > 0
