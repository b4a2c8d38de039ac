local Buckets = require('core/buckets')

local OldAddresses = {}

local MAX_LENGTH = 2000

-- Only a request whose path starts as an old one does is looked up.
function OldAddresses.note_start(path)
  local start, known = string.match(path, '^/[^/?]*') .. '/', call('HGET', keys.site_settings(), 'old_starts') or ''
  if known == '*' or string.find(known, start, 1, true) then return end
  call('HSET', keys.site_settings(), 'old_starts', (#known > MAX_LENGTH or string.find(start, '[*<]')) and '*' or known .. start)
  call('SET', keys.site_version(), VERSION)
end

function OldAddresses.add(paths, target)
  for _, path in ipairs(paths or {}) do
    OldAddresses.note_start(path)
    -- A reply that has moved takes its address along. A name stays with whoever came first.
    local is_name = string.find(target, '^user') or string.find(target, '^section')
    if not (is_name and Buckets.get(keys.old_addresses, path)) then Buckets.set(keys.old_addresses, path, target) end
  end
end

return OldAddresses
