-- What can be reported or moderated: a post, comment, message, private message or user.
local Users = require('accounts/actor')

local Targets = {}

local KEYS_OF = {post = keys.post, comment = keys.comment, message = keys.message, user = keys.user, private = keys.private_message}

function Targets.read(kind, id)
  local item = read_hash(KEYS_OF[kind](id))
  if item and kind == 'private' then item.author = call('HGET', keys.user(item.userId), 'username') end
  return item
end

-- The id of the member whom a report of this target is about.
function Targets.subject(kind, id)
  if kind == 'user' then return tostring(id) end
  local author = call('HGET', KEYS_OF[kind](id), 'userId')
  local kept = not author and call('LINDEX', keys.evidence(kind, id), 0) -- of a message that has left its board
  return author or (kept and cjson.decode(kept).userId)
end

function Targets.has_other_staff(moderator_id)
  for _, id in ipairs(call('SUNION', keys.role_holders('moderator'), keys.role_holders('admin'))) do
    if id ~= tostring(moderator_id) and not Users.is_banned(Users.get(id)) then return true end
  end
  return false
end

function Targets.refuse_if_about(moderator, kind, id)
  if Targets.subject(kind, id) == moderator.id and Targets.has_other_staff(moderator.id) then refuse('own_case') end
end

-- For an action that would close the target's reports along the way.
function Targets.refuse_if_reported(moderator, kind, id)
  if exists(keys.reports(kind, id)) then Targets.refuse_if_about(moderator, kind, id) end
end

function Targets.close_case(kind, id)
  call('DEL', keys.reports(kind, id), keys.evidence(kind, id))
  return call('ZREM', keys.open_cases(), kind .. ' ' .. id) == 1
end

return Targets
