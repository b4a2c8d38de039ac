#!lua
-- Records readings, and clears those posts from the dashboard. args: user, posts, as_of?
local UnreadCount = require('notifications/dashboard/count')

local cleared = 0
for _, post_id in ipairs(args.posts) do
  local time = args.as_of and string.format('%.4f', args.as_of) or NOW
  call('SET', keys.reading(post_id, args.user), time, 'EX', settings.READING_LIFETIME)
  -- An answer that came in while the page was being made is still unread.
  if tonumber(call('HGET', keys.post(post_id), 'commentedTime') or 0) <= tonumber(time) then
    cleared = cleared + call('SREM', keys.dashboard(args.user), post_id)
  end
end
if cleared > 0 then UnreadCount.push(args.user) end
