-- Files what has come from another server under its id, and counts it against its host's room.
local Buckets = require('core/buckets')
local Visibility = require('posts/visibility')
local Hosts = require('federation/hosts/hosts')

local On = {}

local function host_of(item) return Hosts.of_name(call('HGET', keys.user(item.userId), 'username') or '') end

local function wake(address)
  local awaited = keys.awaited(redis.sha1hex(address))
  for _, name in ipairs(call('SPOP', awaited, 500)) do call('ZADD', keys.parked_due(), 'XX', 0, name) end
end

local function follow(change)
  local item, before = change.item, change.before
  local kind = item.postId and 'comment' or 'post'
  if not before and item.federatedId then
    for _, address in ipairs({item.federatedId, item.federatedUrl}) do
      -- An item's page may be anywhere on its host, so it can't take another item's id.
      if address == item.federatedId or not Buckets.get(keys.federated_ids, address) then Buckets.set(keys.federated_ids, address, kind .. ' ' .. item.id) end
    end
  end
  local host = not change.quietly and host_of(item)
  if not host then return end
  local key = (item.postId and keys.comment or keys.post)(item.id)
  local address, charged = unpack(call('HMGET', key, 'federatedId', 'bytes'))
  if not before or change.fields.text then
    local bytes = Hosts.BYTES[kind] + #item.text
    Hosts.charge(host, bytes - (charged or 0))
    call('HSET', key, 'bytes', bytes)
  end
  if address and Visibility.is_shown(item) then wake(address) end
end

function On.ItemPublished(change) follow(change) end
function On.ItemChanged(change) follow(change) end
function On.ItemWithdrawn(change) follow(change) end

function On.Voted(vote)
  local host = Hosts.of_name(vote.voter_name)
  if host then Hosts.charge(host, (math.abs(vote.value) - math.abs(vote.earlier)) * Hosts.BYTES.vote) end
end

return On
