local UnreadCount = require('accounts/dashboard/count')

local Dashboard = {}

-- Puts a node on a user's dashboard because of what `author` wrote at the time `written`.
function Dashboard.notify(user_id, node, author, written)
  if user_id == author.id
    or call('SISMEMBER', keys.silencers(node), user_id) == 1
    or call('SISMEMBER', keys.mutes(user_id), 'user:' .. string.lower(author.username)) == 1
    -- A late or repeated event must not bring back what has been read.
    or tonumber(call('GET', keys.reading(node, user_id)) or 0) > written
  then return end

  local key = keys.dashboard(user_id)
  if call('SADD', key, node) == 1 then
    if call('SCARD', key) > settings.MAX_DASHBOARD then call('SREM', key, math.min(unpack(call('SMEMBERS', key)))) end
    UnreadCount.push(user_id)
  end
  call('EXPIRE', key, settings.DASHBOARD_LIFETIME)
end

return Dashboard
