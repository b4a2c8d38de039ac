--include core/images
--include core/tally

local function is_name_taken(username)
  local name = string.lower(username)
  return exists(keys.user_id_by_name(name)) or call('SISMEMBER', keys.retired_names(), redis.sha1hex(name)) == 1
end

local function free_name(wanted)
  local name, attempt = wanted, 1
  while is_name_taken(name) do
    attempt = attempt + 1
    name = string.sub(wanted, 1, settings.MAX_USERNAME_LENGTH - #tostring(attempt) - 1) .. '-' .. attempt
  end
  return name
end

-- Holds a newcomer to the sign-up policy, and gives the id of whoever invited them.
local function admit_newcomer(invitation)
  local policy = call('HGET', keys.site_settings(), 'sign_up') or 'open'
  if policy == 'closed' then forbid('sign_up_closed', 'This site is not taking new members.') end
  local host = invitation and call('GET', keys.invitation(invitation))
  local standing = host and call('HMGET', keys.user(host), 'banEnds', 'status')
  if host and tonumber(standing[1] or 0) <= now and standing[2] ~= 'closed' then return host end
  if policy == 'invitation' then
    forbid('invitation_needed', invitation and 'This invitation has been used or has expired.' or 'Joining takes an invitation from a member.')
  end
end

local function create_user()
  local host = args.newcomer and admit_newcomer(args.newcomer.invitation)
  if is_name_taken(args.username) then
    local detail = 'That username is taken.'
    conflict('username_taken', detail, {fields = {username = {detail}}})
  end

  local id = call('INCR', keys.last_user_id())
  write_hash(keys.user(id), {
    id = id, username = args.username, password = args.password, role = args.role,
    email = args.email ~= '' and args.email or nil, about = args.about, invitedBy = host, status = args.status,
    karma = args.karma or settings.STARTING_KARMA, visitDay = math.floor(now / 86400),
    createdTime = NOW, modifiedTime = NOW,
  })
  call('SET', keys.user_id_by_name(string.lower(args.username)), id)
  if args.role ~= 'member' then call('SADD', keys.role_holders(args.role), id) end
  if host then
    call('DEL', keys.invitation(args.newcomer.invitation))
    call('ZADD', keys.invitees(host), NOW, id)
  end
  if args.avatar then register_image(args.avatar, '/users/' .. args.username) end
  if args.email ~= '' then emit('EmailGiven', {user_id = id}) end
  tally('sign_ups', now, 1)
  return read_hash(keys.user(id))
end
