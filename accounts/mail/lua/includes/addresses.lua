local function owners_of(email) return keys.email_owners(redis.sha1hex(string.lower(email))) end

local function forget_email(user)
  if user.email then call('SREM', owners_of(user.email), user.id) end
  call('HDEL', keys.user(user.id), 'email', 'emailConfirmed')
end
