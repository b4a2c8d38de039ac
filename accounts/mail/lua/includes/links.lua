-- A link ends with the address that it went to and, for a reset, with the password.
local function stamp_of(user, purpose)
  return redis.sha1hex(args.digest .. (user.email or '') .. (purpose == 'reset' and user.password or ''))
end

local function holder_of_link()
  local link = read_hash(keys.mailed_link(args.digest))
  local user = link and link.purpose == args.purpose and read_hash(keys.user(link.user))
  if not (user and stamp_of(user, link.purpose) == link.stamp) then
    refuse(404, 'link_expired', 'This link has been used or has expired.')
  end
  return user
end
