#!lua flags=allow-oom
-- Takes the first activity out of a lane. args: host, entry, marks, unmarks, vote_times, letters, error?,
-- park? {number, entry, seconds, awaits?}
local Hosts = require('federation/hosts/hosts')
local Lanes = require('federation/lanes')
local Letters = require('federation/outgoing/letters')

local host, seen, park = args.host, keys.seen_activities(args.host), args.park
if not Lanes.pop('in', host, args.entry) then return end
Hosts.charge_waiting(host, -#args.entry, 'lane')
if args.error then Hosts.note_error(host, args.error) end
for _, letter in ipairs(args.letters) do
  if exists(keys.follower_inboxes('section', letter.group)) then Letters.add(letter) end
end
for _, mark in ipairs(args.unmarks) do call('ZREM', seen, mark) end
for _, mark in ipairs(args.marks) do call('ZADD', seen, NOW, mark) end
for mark, time in pairs(args.vote_times) do call('ZADD', seen, time, mark) end
call('ZREMRANGEBYRANK', seen, 0, -10001)
call('EXPIRE', seen, 14 * 86400)

if not park then return end
if Hosts.has_no_room_to_wait(host, 'parked') then return Hosts.note_error(host, constant('federation.incoming.models.TOO_MANY_PARKED')) end
local name = string.format('%s %014d', host, park.number)
call('HSET', keys.parked(host), park.number, park.entry)
call('ZADD', keys.parked_due(), now + park.seconds, name)
Hosts.charge_waiting(host, #park.entry, 'parked')
if park.awaits then
  local awaited = keys.awaited(redis.sha1hex(park.awaits))
  call('SADD', awaited, name)
  call('EXPIRE', awaited, 3 * 86400)
end
