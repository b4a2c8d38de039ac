local Dashboard = require('accounts/dashboard/notify')
local Inbox = require('accounts/inbox/inbox')
local CommentNotes = require('accounts/inbox/comments')
local Trust = require('accounts/trust/trust')

local Mentions = {}

-- Tells those whom a writing names, except any that its earlier version named already.
function Mentions.notify(writing, node, author, earlier_mentions, comment)
  if exists(keys.block(author.id)) then return end -- a block keeps them from reaching anyone
  if Trust.is_on_probation(author) and not author.approved then return end
  local position = 0
  for name in string.gmatch(writing.mentions, '[^ ]+') do
    position = position + 1
    if not string.find(' ' .. (earlier_mentions or '') .. ' ', ' ' .. name .. ' ', 1, true) then
      local user_id = writing.mentioned[position]
      Dashboard.notify(user_id, node, author, now)
      if comment then
        CommentNotes.add(user_id, 'mention', comment)
      elseif not (earlier_mentions and Inbox.has_mention(user_id, node)) then
        Inbox.add(user_id, {kind = 'mention', post = node, actor = author.id})
      end
    end
  end
end

return Mentions
