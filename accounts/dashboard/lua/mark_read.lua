#!lua
-- Records readings, and clears those nodes from the dashboard. args: user, nodes, as_of?
local UnreadCount = require('accounts/dashboard/count')

local cleared = 0
for _, node in ipairs(args.nodes) do
  local time = args.as_of and string.format('%.4f', args.as_of) or NOW
  call('SET', keys.reading(node, args.user), time, 'EX', settings.READING_LIFETIME)
  -- An answer that came in while the page was being made is still unread.
  if tonumber(call('HGET', keys.post(node), 'commentedTime') or 0) <= tonumber(time) then
    cleared = cleared + call('SREM', keys.dashboard(args.user), node)
  end
end
if cleared > 0 then UnreadCount.push(args.user) end
