local Dashboard = require('accounts/dashboard/notify')

local Mentions = {}

-- Tells those whom a writing names, except any that its earlier version named already.
function Mentions.notify(writing, node, author, earlier_mentions)
  if exists(keys.block(author.id)) then return end -- a block keeps them from reaching anyone
  local position = 0
  for name in string.gmatch(writing.mentions, '[^ ]+') do
    position = position + 1
    if not string.find(' ' .. (earlier_mentions or '') .. ' ', ' ' .. name .. ' ', 1, true) then
      Dashboard.notify(writing.mentioned[position], node, author, now)
    end
  end
end

return Mentions
