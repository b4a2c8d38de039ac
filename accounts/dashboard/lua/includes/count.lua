--include core/push

local function push_count(user_id)
  push('user/' .. user_id, 'dashboard', {count = call('SCARD', keys.dashboard(user_id))})
end
