-- Files what has come from another server under its id, and counts it against its host's room.
local Buckets = require('core/buckets')
local Items = require('posts/items')
local Visibility = require('posts/visibility')
local Hosts = require('federation/hosts/hosts')
local Arrivals = require('federation/incoming/arrivals')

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
  local origin, key = Arrivals.of(item), (item.postId and keys.comment or keys.post)(item.id)
  if not origin.federatedId then return end
  if origin.bytes and item.deleted == '1' and call('HGET', keys.user(item.userId), 'status') == 'closed' and (Items.get(key, 'text') or '') == '' then
    change.origin = origin -- for whoever passes the erasure on
    return Arrivals.forget(kind, Items.open(key), item.id)
  end
  local host = not change.quietly and host_of(item)
  if not host then return end
  if not before or change.fields.text then
    -- Redis rounds long values up, by as much as a quarter.
    local size = #table.concat({item.text, origin.federatedId, origin.federatedUrl or '', origin.activityId or ''})
    local bytes = Hosts.BYTES[kind] + math.ceil(1.25 * size)
    Hosts.charge(host, bytes - (origin.bytes or 0))
    call('HSET', key, 'bytes', bytes)
  end
  if Visibility.is_shown(item) then wake(origin.federatedId) end
end

function On.ItemPublished(change) follow(change) end
function On.ItemChanged(change) follow(change) end
function On.ItemWithdrawn(change) follow(change) end

function On.Pinned(event) call('HDEL', keys.post(event.id), 'pinnedBy') end

function On.Voted(vote)
  local host = Hosts.of_name(vote.voter_name)
  if host then Hosts.charge(host, (math.abs(vote.value) - math.abs(vote.earlier)) * Hosts.BYTES.vote) end
end

return On
