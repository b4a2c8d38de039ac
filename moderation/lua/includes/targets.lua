-- What can be reported or moderated: a post, comment, message or user.
local Targets = {}

function Targets.read(kind, id)
  return read_hash(({post = keys.post, comment = keys.comment, message = keys.message, user = keys.user})[kind](id))
end

function Targets.close_case(kind, id)
  call('DEL', keys.reports(kind, id), keys.evidence(kind, id))
  return call('ZREM', keys.open_cases(), kind .. ' ' .. id) == 1
end

return Targets
