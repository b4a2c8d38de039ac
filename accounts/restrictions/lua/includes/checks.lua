local Users = require('accounts/actor')

local Restrictions = {}

local function refuse_while(key, sanction, reason)
  local left = call('PTTL', key)
  if left ~= -2 then Users.refuse_sanctioned(sanction, left >= 0 and now + left / 1000 or nil, reason) end
end

function Restrictions.refuse_if_blocked(user) refuse_while(keys.block(user.id), 'blocked', user.blockReason) end

function Restrictions.refuse_if_plonked(user) refuse_while(keys.plonk(user.id), 'plonked', user.plonkReason) end

return Restrictions
