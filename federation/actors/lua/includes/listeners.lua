local Hosts = require('federation/hosts/hosts')
local Letters = require('federation/outgoing/letters')

local On = {}

function On.AccountClosing(user)
  local key, host = keys.actor('user', user.id), Hosts.of_name(user.username)
  if host then
    if user.erases then call('SREM', keys.host_accounts(host), user.id) end -- or a block must still find their words
    call('DEL', key)
  elseif exists(key) then -- without a key, no other server has heard of them
    call('RENAME', key, keys.closed_actor(user.id))
    call('EXPIRE', keys.closed_actor(user.id), 14 * 86400)
    Letters.add({type = 'Close', actor = tonumber(user.id), erases = user.erases})
  end
end

return On
