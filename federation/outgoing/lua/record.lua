#!lua flags=allow-oom
-- Notes how a delivery went. args: host, entry, answered?, error?, retry?. Gives the seconds to wait before the next.
local Hosts = require('federation/hosts/hosts')
local Lanes = require('federation/lanes')

local host, key = args.host, keys.host(args.host)
if Hosts.policy(host) == 'block' then return 0 end
if args.error then Hosts.note_error(host, args.error) end
if not args.retry then
  Lanes.pop('out', host, args.entry)
  if args.answered then
    call('HDEL', key, 'failures', 'failing_since')
    call('ZADD', keys.hosts(), NOW, host)
  end
  return 0
end

call('HSETNX', key, 'failing_since', NOW)
call('HINCRBY', key, 'failures', 1)
local outage = now - call('HGET', key, 'failing_since')
if outage < constant('federation.outgoing.models.GIVES_UP_AFTER') then return math.min(math.max(outage, 5), 3600) end -- which doubles each time
Lanes.clear('out', host)
call('HSET', key, 'given_up', 1)
return 0
