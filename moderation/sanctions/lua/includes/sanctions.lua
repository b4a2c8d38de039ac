local Users = require('accounts/actor')
local Tokens = require('accounts/tokens/revoke')
local Targets = require('moderation/targets')

local Sanctions = {}

-- A ban has no key of its own: it is read from the user's record, with every write.
Sanctions.FLAGS = {block = keys.block, plonk = keys.plonk}

function Sanctions.subject_to(moderator, user_id)
  local user = Users.get(user_id)
  if user.role == 'admin' then refuse('admin_protected') end
  if Users.is_staff(user) and moderator.role ~= 'admin' then refuse('moderator_protected') end
  return user
end

function Sanctions.impose(user, kind, days, reason)
  write_hash(keys.user(user.id), {[kind .. 'Ends'] = days and now + days * 86400 or 'inf', [kind .. 'Reason'] = reason})
  if Sanctions.FLAGS[kind] then call('SET', Sanctions.FLAGS[kind](user.id), 1, 'EX', days * 86400) else Tokens.revoke_all(user.id) end
  call('ZADD', keys.sanctioned(), NOW, user.id)
  Targets.close_case('user', user.id)
end

return Sanctions
