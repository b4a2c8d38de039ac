#!lua flags=allow-oom
-- Takes lanes that are due, and keeps those that are still being worked on. args: direction, count, held, seconds. Gives the new hosts.
local key = keys.due_lanes(args.direction)
for _, host in ipairs(args.held) do call('ZADD', key, 'XX', now + args.seconds, host) end
local hosts = call('ZRANGE', key, '-inf', NOW, 'BYSCORE', 'LIMIT', 0, args.count)
for _, host in ipairs(hosts) do
  call('ZADD', key, now + args.seconds, host)
  call('HDEL', keys.host(host), args.direction .. '_resting')
end
return hosts
