local Events = require('core/events')

local Addresses = {}

function Addresses.owners_key(email) return keys.email_owners(redis.sha1hex(string.lower(email))) end

-- Where resets and warnings go: the confirmed address, until its replacement is complete.
function Addresses.for_resets(user) return user.formerEmail or (user.emailConfirmed and user.email) or nil end

-- Takes all four fields. A replacement is complete once it is both confirmed and approved.
function Addresses.set(user, fields)
  if Addresses.for_resets(user) then call('SREM', Addresses.owners_key(Addresses.for_resets(user)), user.id) end
  if not fields.formerEmail or (fields.emailApproved and (fields.emailConfirmed or not fields.email)) then
    fields.formerEmail, fields.emailApproved = nil, nil
  end
  for _, field in ipairs({'email', 'emailConfirmed', 'formerEmail', 'emailApproved'}) do
    user[field] = fields[field]
    if user[field] then call('HSET', keys.user(user.id), field, user[field]) else call('HDEL', keys.user(user.id), field) end
  end
  if Addresses.for_resets(user) then call('SADD', Addresses.owners_key(Addresses.for_resets(user)), user.id) end
end

-- `change` is one of those in templates/accounts/mail/notice.txt.
function Addresses.tell_owner(user, change, detail)
  local address = Addresses.for_resets(user)
  if not address then return end
  local language = call('HMGET', keys.user(user.id), 'language', 'browserLanguage')
  Events.emit('AccountChanged', {address = address, username = user.username, change = change, detail = detail or '',
    language = language[1] or language[2] or ''})
end

return Addresses
