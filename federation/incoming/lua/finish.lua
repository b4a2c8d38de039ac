#!lua flags=allow-oom
-- Takes the first activity out of a lane. args: host, entry, marks, unmarks, letters, error?, park? {number, entry, seconds, awaits?}
local Hosts = require('federation/hosts/hosts')
local Lanes = require('federation/lanes')
local Letters = require('federation/outgoing/letters')

local host, seen, park = args.host, keys.seen_activities(args.host), args.park
if not Lanes.pop('in', host, args.entry) then return end
Hosts.charge(host, -#args.entry, 'waiting_bytes')
if args.error then Hosts.note_error(host, args.error) end
for _, letter in ipairs(args.letters) do Letters.add(letter) end
for _, mark in ipairs(args.unmarks) do call('ZREM', seen, mark) end
for _, mark in ipairs(args.marks) do call('ZADD', seen, NOW, mark) end
call('ZREMRANGEBYRANK', seen, 0, -10001)
call('EXPIRE', seen, 14 * 86400)

-- Half of a host's room stays free for what can be handled now.
if not park or Hosts.fullness(host, 'waiting_bytes', constant('federation.incoming.models.MAX_WAITING_BYTES')) >= 0.5 then return end
local name = string.format('%s %014d', host, park.number)
call('HSET', keys.parked(host), park.number, park.entry)
call('ZADD', keys.parked_due(), now + park.seconds, name)
Hosts.charge(host, #park.entry, 'waiting_bytes')
if park.awaits then
  local awaited = keys.awaited(redis.sha1hex(park.awaits))
  call('SADD', awaited, name)
  call('EXPIRE', awaited, 3 * 86400)
end
