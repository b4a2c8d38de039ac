local Push = require('core/push')

local UnreadCount = {}

function UnreadCount.push(user_id)
  Push.send('user/' .. user_id, 'dashboard', {count = call('SCARD', keys.dashboard(user_id))})
end

return UnreadCount
