local Membership = require('posts/sections/membership')
local Sections = require('posts/sections/record')

local On = {}

function On.AccountClosing(user)
  for id in string.gmatch(user.sections or '', '%d+') do Membership.set_member(id, user.id, false) end
end

function On.WritingOnBoard(event) Sections.refuse_unless_writable(string.match(event.channel, '^section/(%d+)'), event.author) end

return On
