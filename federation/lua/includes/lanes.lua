local Lanes = {}

function Lanes.push(direction, host, entry)
  call('RPUSH', keys.lane(direction, host), entry)
  call('ZADD', keys.due_lanes(direction), 'NX', NOW, host)
end

-- Unless another worker has done so already.
function Lanes.pop(direction, host, entry)
  return call('LINDEX', keys.lane(direction, host), 0) == entry and call('LPOP', keys.lane(direction, host))
end

function Lanes.clear(direction, host)
  call('UNLINK', keys.lane(direction, host))
  call('ZREM', keys.due_lanes(direction), host)
end

return Lanes
