#!lua
-- Puts activities into their host's lane. args: host, entries (JSON objects), is_contact. Refuses: host_not_allowed, lane_is_full.
local Hosts = require('federation/hosts/hosts')
local Lanes = require('federation/lanes')

local host, key = args.host, keys.host(args.host)
if not Hosts.is_allowed(host) then refuse('host_not_allowed') end
local is_one_too_many = not call('ZSCORE', keys.hosts(), host) and call('ZCARD', keys.hosts()) >= constant('federation.incoming.models.MAX_HOSTS')
if is_one_too_many or Hosts.has_no_room_to_wait(host, 'lane') then
  refuse('lane_is_full', {retry_after = 60})
end
for _, entry in ipairs(args.entries) do
  entry = string.format('{"number":%d,', call('INCR', keys.last_activity_number())) .. string.sub(entry, 2)
  Lanes.push('in', host, entry)
  Hosts.charge_waiting(host, #entry, 'lane')
end
Hosts.note(host)
if not args.is_contact then return end

-- It is up, so what waits for it needn't wait an hour more.
call('ZADD', keys.hosts(), NOW, host)
if call('HDEL', key, 'given_up') == 1 then call('HDEL', key, 'failures', 'failing_since') end
local resting = call('HGET', key, 'out_resting')
if resting then call('ZADD', keys.due_lanes('out'), 'XX', 'LT', resting + 60, host) end
