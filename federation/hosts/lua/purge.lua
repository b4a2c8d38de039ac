#!lua flags=allow-oom
-- One step of taking away what a blocked host has here. args: host. Gives ids of accounts to close, or true while other steps are left.
local Buckets = require('core/buckets')
local Followers = require('federation/actors/followers')
local Hosts = require('federation/hosts/hosts')
local Lanes = require('federation/lanes')

local host = args.host
if Hosts.policy(host) ~= 'block' then return false end
Lanes.clear('in', host)
Lanes.clear('out', host)
call('UNLINK', keys.parked(host), keys.seen_activities(host))
if Followers.remove_some(host, '') then return true end

local ids = call('SRANDMEMBER', keys.host_accounts(host), 20)
for _, id in ipairs(ids) do
  local address = call('HGET', keys.actor('user', id), 'id')
  if address then Buckets.remove(keys.federated_ids, address) end -- so that they can come back, if the block is lifted
end
if #ids > 0 then return ids end
Hosts.charge(host, -math.huge)
for _, queue in ipairs({'lane', 'parked'}) do Hosts.charge_waiting(host, -math.huge, queue) end
call('DEL', keys.host(host))
if call('HEXISTS', keys.host_policies(), host) == 0 then call('ZREM', keys.hosts(), host) end
return false
