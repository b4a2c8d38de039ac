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

-- `account` is `bytes`, for what is kept, or `waiting_bytes`.
function Hosts.charge(host, bytes, account)
  account = account or 'bytes'
  bytes = math.max(bytes, 0 - (call('HGET', keys.host(host), account) or 0))
  if bytes == 0 then return end
  Hosts.note(host)
  call('HINCRBY', keys.host(host), account, bytes)
  call('HINCRBY', keys.federation_totals(), account, bytes)
end

-- From 0 to 1 and over: of its own share, or of all that there is for other servers, whichever is fuller.
function Hosts.fullness(host, account, limit)
  return math.max(4 * (call('HGET', keys.host(host), account) or 0), tonumber(call('HGET', keys.federation_totals(), account) or 0)) / limit
end

function Hosts.add_account(host, user_id)
  if call('SADD', keys.host_accounts(host), user_id) == 1 then Hosts.charge(host, Hosts.BYTES.account) end
end

return Hosts
