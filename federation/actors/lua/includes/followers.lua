-- Those on other servers who follow a member or a section.
local Hosts = require('federation/hosts/hosts')

local Followers = {}

function Followers.remove(kind, id, follower)
  local inbox, host = call('HGET', keys.remote_followers(kind, id), follower), Hosts.of_address(follower)
  if call('ZREM', keys.host_follows(host), table.concat({follower, kind, id}, ' ')) == 1 then Hosts.charge(host, -Hosts.BYTES.follow) end
  if not inbox then return end
  call('HDEL', keys.remote_followers(kind, id), follower)
  if call('HINCRBY', keys.follower_inboxes(kind, id), inbox, -1) <= 0 then call('HDEL', keys.follower_inboxes(kind, id), inbox) end
end

function Followers.add(kind, id, follower, inbox)
  Followers.remove(kind, id, follower)
  call('HSET', keys.remote_followers(kind, id), follower, inbox)
  call('HINCRBY', keys.follower_inboxes(kind, id), inbox, 1)
  call('ZADD', keys.host_follows(Hosts.of_address(follower)), 0, table.concat({follower, kind, id}, ' '))
  Hosts.charge(Hosts.of_address(follower), Hosts.BYTES.follow)
end

-- Of a host's follows, those that begin with `start`. Tells whether there were any.
function Followers.remove_some(host, start)
  local follows = call('ZRANGE', keys.host_follows(host), '[' .. start, '(' .. start .. '~', 'BYLEX', 'LIMIT', 0, 200)
  for _, follow in ipairs(follows) do
    local follower, kind, id = string.match(follow, '(%S+) (%S+) (%S+)')
    Followers.remove(kind, id, follower)
  end
  return #follows > 0
end

return Followers
