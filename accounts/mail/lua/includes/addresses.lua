--include core/events

local function owners_of(email) return keys.email_owners(redis.sha1hex(string.lower(email))) end

-- Where resets and warnings go: the confirmed address, until its replacement is complete.
local function reset_address(user) return user.formerEmail or (user.emailConfirmed and user.email) or nil end

-- Takes all four fields. A replacement is complete once it is both confirmed and approved.
local function set_addresses(user, fields)
  if reset_address(user) then call('SREM', owners_of(reset_address(user)), user.id) end
  if not fields.formerEmail or (fields.emailApproved and (fields.emailConfirmed or not fields.email)) then
    fields.formerEmail, fields.emailApproved = nil, nil
  end
  for _, field in ipairs({'email', 'emailConfirmed', 'formerEmail', 'emailApproved'}) do
    user[field] = fields[field]
    if user[field] then call('HSET', keys.user(user.id), field, user[field]) else call('HDEL', keys.user(user.id), field) end
  end
  if reset_address(user) then call('SADD', owners_of(reset_address(user)), user.id) end
end

-- `change` is one of those in templates/accounts/mail/notice.txt.
local function tell_owner(user, change, detail)
  local address = reset_address(user)
  if address then emit('AccountChanged', {address = address, username = user.username, change = change, detail = detail or ''}) end
end
