--include accounts/actor

local function refuse_while(key, code, what, reason)
  local left = call('PTTL', key)
  if left ~= -2 then refuse_sanctioned(code, what, left >= 0 and now + left / 1000 or nil, reason) end
end

local function refuse_if_blocked(user)
  refuse_while(keys.block(user.id), 'blocked', "You can't comment or edit articles", user.blockReason)
end

local function refuse_if_plonked(user)
  refuse_while(keys.plonk(user.id), 'plonked', "You can't write on boards", user.plonkReason)
end
