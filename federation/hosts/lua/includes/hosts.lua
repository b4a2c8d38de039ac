local Site = require('core/site')

local Hosts = {BYTES = constant('federation.hosts.models.BYTES')}

function Hosts.of_name(username) return string.match(username, '@(.+)') end

function Hosts.of_address(address) return string.match(address, '//([^/?#]+)') end

-- The rule for the host itself, or else for the nearest domain above it.
function Hosts.policy(host)
  local policy, domain = call('HGET', keys.host_policies(), host), string.match(host, '^[^:]+')
  while domain and not policy do policy, domain = call('HGET', keys.host_policies(), domain), string.match(domain, '%.(.+)') end
  return policy
end

function Hosts.is_allowed(host)
  local policy = Hosts.policy(host)
  return Site.federates() and (policy == 'allow' or (not policy and call('HGET', keys.site_settings(), 'federation') == 'open'))
end

function Hosts.note(host) call('ZADD', keys.hosts(), 'NX', 0, host) end

function Hosts.note_error(host, text) write_hash(keys.host(host), {error = text, error_time = NOW}) end

-- For what is kept.
function Hosts.charge(host, bytes)
  bytes = math.max(bytes, 0 - (call('HGET', keys.host(host), 'bytes') or 0))
  if bytes == 0 then return end
  Hosts.note(host)
  call('HINCRBY', keys.host(host), 'bytes', bytes)
  call('HINCRBY', keys.federation_totals(), 'bytes', bytes)
end

-- For activities. `queue` is `lane` or `parked`.
function Hosts.charge_waiting(host, bytes, queue)
  local key = keys.waiting_bytes(queue)
  bytes = math.max(bytes, 0 - (call('HGET', key, host) or 0))
  if bytes == 0 then return end
  for _, field in ipairs({host, '*'}) do
    if call('HINCRBY', key, field, bytes) <= 0 then call('HDEL', key, field) end
  end
end

-- From 0 to 1 and over: of its own share, or of all that there is for other servers, whichever is fuller.
local function fullness(own, all, limit) return math.max(4 * (own or 0), tonumber(all or 0)) / limit end

function Hosts.fullness(host)
  local limit = math.max(settings.FEDERATION_MEMORY * 2 ^ 20, 1)
  return fullness(call('HGET', keys.host(host), 'bytes'), call('HGET', keys.federation_totals(), 'bytes'), limit)
end

function Hosts.has_no_room_to_wait(host, queue)
  local own, all = unpack(call('HMGET', keys.waiting_bytes(queue), host, '*'))
  return fullness(own, all, constant('federation.incoming.models.MAX_WAITING_BYTES')) >= 1
end

function Hosts.add_account(host, user_id)
  if call('SADD', keys.host_accounts(host), user_id) == 1 then Hosts.charge(host, Hosts.BYTES.account) end
end

return Hosts
