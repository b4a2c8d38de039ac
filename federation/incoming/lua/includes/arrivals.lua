local Buckets = require('core/buckets')
local Hosts = require('federation/hosts/hosts')

local Arrivals = {}

-- The fields about its origin, which `Posts.read` leaves out.
function Arrivals.of(item)
  if item.postId then return item end
  local id, page, activity, bytes = unpack(call('HMGET', keys.post(item.id), 'federatedId', 'federatedUrl', 'activityId', 'bytes'))
  return {federatedId = id or nil, federatedUrl = page or nil, activityId = activity or nil, bytes = bytes or nil}
end

-- Gives an item's room back to its host, and drops its addresses, which may hold its author's name.
function Arrivals.forget(kind, key, id)
  local address, page, bytes = unpack(call('HMGET', key, 'federatedId', 'federatedUrl', 'bytes'))
  if not address then return end
  for _, each in ipairs({address, page or nil}) do
    if Buckets.get(keys.federated_ids, each) == kind .. ' ' .. id then Buckets.remove(keys.federated_ids, each) end
  end
  Hosts.charge(Hosts.of_address(address), 0 - (bytes or 0))
  call('HDEL', key, 'federatedId', 'federatedUrl', 'activityId', 'bytes')
end

return Arrivals
