#!lua flags=allow-oom
-- Allows or blocks some hosts, or drops their rule. args: actor, hosts, policy?, reason, is_list?. Gives how many changed.
local Log = require('core/audit')
local Events = require('core/events')
local Users = require('accounts/actor')
local Hosts = require('federation/hosts/hosts')

local admin, count = Users.acting(), 0
for _, host in ipairs(args.hosts) do
  if (call('HGET', keys.host_policies(), host) or nil) ~= args.policy then
    count = count + 1
    if args.policy then call('HSET', keys.host_policies(), host, args.policy) else call('HDEL', keys.host_policies(), host) end
    if args.policy then Hosts.note(host) elseif not exists(keys.host(host)) then call('ZREM', keys.hosts(), host) end
    local event = args.policy == 'block' and 'blocked_host' or args.policy and 'allowed_host' or 'forgot_host'
    if not args.is_list then Log.write(admin, event, {host = host}, args.reason) end
  end
end
if count > 0 and args.is_list then Log.write(admin, 'blocked_hosts', {count = count}, args.reason) end
-- Without its own rule, a host may come under the block of a domain above it.
if count > 0 and args.policy ~= 'allow' then Events.emit('HostsBlocked', {since = now}) end
return count
