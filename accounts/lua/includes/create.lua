local Events = require('core/events')
local Images = require('core/images')
local Site = require('core/site')
local Stats = require('core/tally')
local Users = require('accounts/actor')
local Addresses = require('accounts/mail/addresses')

local NewUsers = {}

-- By a member or a section, now or in the past.
function NewUsers.is_name_taken(username)
  local name = string.lower(username)
  return exists(keys.user_id_by_name(name)) or call('SISMEMBER', keys.retired_names(), redis.sha1hex(name)) == 1
    or call('HEXISTS', keys.former_names(), name) == 1 or call('HEXISTS', keys.section_names(), name) == 1
    or call('HGET', keys.site_settings(), 'federation_group') == name
end

function NewUsers.free_name(wanted)
  local name, attempt, start, host = wanted, 1, string.match(wanted, '([^@]*)(.*)')
  while NewUsers.is_name_taken(name) do
    attempt = attempt + 1
    name = string.sub(start, 1, settings.MAX_USERNAME_LENGTH - #tostring(attempt) - 1) .. '-' .. attempt .. host
  end
  return name
end

-- As `Invitation.objects.is_usable`.
local function still_admits(host, digest)
  local uses = cjson.decode(call('HGET', keys.open_invitations(host.id), digest) or '{"uses": 1}').uses
  return not (Users.is_banned(host) or host.status == 'closed' or host.noInvites) and (uses == 1 or Users.is_staff(host))
end

-- Holds a newcomer to the sign-up policy, and gives the id of whoever invited them.
local function admit_newcomer(invitation, application)
  local policy = call('HGET', keys.site_settings(), 'sign_up') or 'open'
  Site.refuse_unless_writable()
  if policy == 'closed' then refuse('sign_up_closed') end
  local host = invitation and call('GET', keys.invitation(invitation))
  if host and still_admits(Users.get(host), invitation) then return host end
  if policy == 'invitation' then refuse(invitation and 'invitation_used' or 'invitation_needed') end
  if policy == 'application' and not application then refuse('application_needed') end
end

local function use_invitation(host_id, digest)
  local details = cjson.decode(call('HGET', keys.open_invitations(host_id), digest) or '{"left": 1}')
  details.left = details.left - 1
  if details.left > 0 then return call('HSET', keys.open_invitations(host_id), digest, cjson.encode(details)) end
  call('HDEL', keys.open_invitations(host_id), digest)
  call('DEL', keys.invitation(digest))
end

-- `account` has the fields that `accounts/create` takes as arguments.
function NewUsers.create(account)
  local host = account.newcomer and admit_newcomer(account.newcomer.invitation, account.application)
  if NewUsers.is_name_taken(account.username) then refuse('username_taken') end

  local id = call('INCR', keys.last_user_id())
  write_hash(keys.user(id), {
    id = id, username = account.username, password = account.password, role = account.role,
    email = account.email ~= '' and account.email or nil, about = account.about, invitedBy = host, status = account.status,
    browserLanguage = account.language, termsVersion = account.newcomer and call('HGET', keys.site_settings(), 'terms_version') or nil,
    mail = account.mail, newcomer = account.newcomer and 1 or nil, application = account.application,
    karma = account.karma or settings.STARTING_KARMA, visitDay = math.floor(now / 86400),
    createdTime = NOW, modifiedTime = NOW,
  })
  call('SET', keys.user_id_by_name(string.lower(account.username)), id)
  call('ZADD', keys.usernames(), 0, string.lower(account.username))
  if account.role ~= 'member' then call('SADD', keys.role_holders(account.role), id) end
  if host then
    use_invitation(host, account.newcomer.invitation)
    call('ZADD', keys.invitees(host), NOW, id)
  end
  if account.avatar then Images.register(account.avatar, '/users/' .. account.username) end
  if account.email ~= '' and account.confirmed then
    Addresses.set({id = id}, {email = account.email, emailConfirmed = 1})
  elseif account.email ~= '' then
    Events.emit('EmailGiven', {user_id = id})
  end
  if account.newcomer and account.newcomer.network then
    call('SET', keys.network(id), account.newcomer.network, 'EX', settings.NETWORK_LIFETIME)
  end
  if account.application then
    call('ZADD', keys.applications(), NOW, id)
    Events.tell_listeners('WorkArrived')
  elseif account.newcomer then
    Events.emit('UserJoined', {user_id = id})
  end
  if not Users.is_remote(account.username) then Stats.count('sign_ups', now, 1) end
  return read_hash(keys.user(id))
end

return NewUsers
