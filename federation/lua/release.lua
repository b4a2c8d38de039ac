#!lua flags=allow-oom
-- Hands a lane back. args: direction, host, seconds (until it is due again)
local key = keys.due_lanes(args.direction)
if not exists(keys.lane(args.direction, args.host)) then return call('ZREM', key, args.host) end
call('ZADD', key, now + args.seconds, args.host)
if args.seconds > 0 then call('HSET', keys.host(args.host), args.direction .. '_resting', NOW) end
