local Users = require('accounts/actor')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local UnreadCount = require('notifications/dashboard/count')
local Subscriptions = require('notifications/subscriptions/subscriptions')

local Dashboard = {}

-- Puts a thread on a user's dashboard because of what `author` wrote at the time `written`.
function Dashboard.notify(user_id, post_id, author, written)
  post_id = Posts.main_id(post_id)
  if user_id == author.id
    or Users.is_remote(call('HGET', keys.user(user_id), 'username'))
    or not Sections.admits(Posts.section_of(post_id), user_id)
    or Subscriptions.state(user_id, post_id) == 'silenced'
    or call('SISMEMBER', keys.mutes(user_id), 'user:' .. string.lower(author.username)) == 1
    -- A late or repeated event must not bring back what has been read.
    or tonumber(call('GET', keys.reading(post_id, user_id)) or 0) > written
  then return end

  local key = keys.dashboard(user_id)
  if call('SADD', key, post_id) == 1 then
    if call('SCARD', key) > settings.MAX_DASHBOARD then call('SREM', key, math.min(unpack(call('SMEMBERS', key)))) end
    UnreadCount.push(user_id)
  end
  call('EXPIRE', key, settings.DASHBOARD_LIFETIME)
end

return Dashboard
