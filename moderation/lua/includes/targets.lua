-- What can be reported or moderated: a post, comment, message, private message or user.
local Targets = {}

function Targets.read(kind, id)
  local key_of = {post = keys.post, comment = keys.comment, message = keys.message, user = keys.user, private = keys.private_message}
  local item = read_hash(key_of[kind](id))
  if item and kind == 'private' then item.author = call('HGET', keys.user(item.userId), 'username') end
  return item
end

function Targets.close_case(kind, id)
  call('DEL', keys.reports(kind, id), keys.evidence(kind, id))
  return call('ZREM', keys.open_cases(), kind .. ' ' .. id) == 1
end

return Targets
