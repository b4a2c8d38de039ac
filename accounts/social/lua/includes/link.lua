local Addresses = require('accounts/mail/addresses')

local Identities = {}

function Identities.refuse_if_linked(identity)
  if exists(keys.identity(identity.digest)) then refuse('identity_taken') end
end

function Identities.link(user_id, identity)
  call('SET', keys.identity(identity.digest), user_id)
  call('HSET', keys.user_identities(user_id), identity.provider, cjson.encode({digest = identity.digest, name = identity.name}))
end

function Identities.unlink(user, provider)
  local identity = call('HGET', keys.user_identities(user.id), provider)
  if not identity then return end
  call('HDEL', keys.user_identities(user.id), provider)
  call('DEL', keys.identity(cjson.decode(identity).digest))
  Addresses.tell_owner(user, 'unlinked', provider)
end

return Identities
