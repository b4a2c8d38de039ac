--include accounts/mail/addresses

-- A link ends when what it was sent about changes.
local function stamp_of(user, purpose)
  local about = {
    confirm = user.email or '',
    approve = (user.formerEmail or '') .. ' ' .. (user.email or ''),
    reset = (reset_address(user) or '') .. user.password,
  }
  return redis.sha1hex(args.digest .. about[purpose])
end

-- Gives the user and the purpose. One route takes the links that confirm, and those that approve.
local function holder_of_link()
  local link = read_hash(keys.mailed_link(args.digest))
  local user = link and (link.purpose == 'reset') == (args.purpose == 'reset') and read_hash(keys.user(link.user))
  if not (user and stamp_of(user, link.purpose) == link.stamp) then
    refuse(404, 'link_expired', 'This link has been used or has expired.')
  end
  return user, link.purpose
end
