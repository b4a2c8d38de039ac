local Users = require('accounts/actor')
local Sections = require('posts/sections/record')

local On = {}

function On.AskedWhoReads(question)
  local members, with_staff = unpack(call('HMGET', keys.conversation(question.conversation_id), 'members', 'withStaff'))
  question.may_read = Sections.has_id(members or '', question.viewer.id) or with_staff and Users.is_staff(question.viewer)
end

return On
