--include accounts/mail/addresses

local function refuse_if_linked(identity)
  if exists(keys.identity(identity.digest)) then conflict('identity_taken', 'That identity is linked to an account here already.') end
end

local function link_identity(user_id, identity)
  call('SET', keys.identity(identity.digest), user_id)
  call('HSET', keys.user_identities(user_id), identity.provider, cjson.encode({digest = identity.digest, name = identity.name}))
end

local function unlink_identity(user, provider)
  local identity = call('HGET', keys.user_identities(user.id), provider)
  if not identity then return end
  call('HDEL', keys.user_identities(user.id), provider)
  call('DEL', keys.identity(cjson.decode(identity).digest))
  tell_owner(user, 'unlinked', provider)
end
