local Events = require('core/events')
local Users = require('accounts/actor')
local NewUsers = require('accounts/create')
local Addresses = require('accounts/mail/addresses')
local Tokens = require('accounts/tokens/revoke')

local Closing = {}

-- The record keeps only what others' data refers to; a worker sees to the rest. `own_keys` are those that features want deleted.
function Closing.close(user, erase, own_keys)
  local id, name = user.id, string.lower(user.username)
  if user.role == 'admin' and call('SCARD', keys.role_holders('admin')) == 1 then refuse('last_admin') end

  user.erases = erase
  Events.tell_listeners('AccountClosing', user)
  Tokens.revoke_all(id)
  Addresses.tell_owner(user, 'closed')
  Addresses.set(user, {})
  for _, identity in ipairs(call('HVALS', keys.user_identities(id))) do call('DEL', keys.identity(cjson.decode(identity).digest)) end
  call('SREM', keys.role_holders(user.role), id)
  call('SREM', keys.users_with_pending_karma(), id)
  call('UNLINK', keys.user(id), keys.user_id_by_name(name), unpack(own_keys))
  call('ZREM', keys.usernames(), name)
  local digests = {redis.sha1hex(name)}
  for former in string.gmatch(user.formerNames or '', '%S+') do
    digests[#digests + 1] = redis.sha1hex(former)
    call('HDEL', keys.former_names(), former)
    call('SADD', keys.retired_names(), redis.sha1hex(former))
  end
  if user.formerFeedToken then call('HDEL', keys.former_feed_tokens(), user.formerFeedToken) end
  call('ZREM', keys.digests_due(), id)
  call('ZREM', keys.applications(), id)
  -- Nobody has seen an applicant's name, so nobody can be misled by its next owner. A remote name is its server's to give.
  if not (user.application or Users.is_remote(name)) then call('SADD', keys.retired_names(), redis.sha1hex(name)) end

  local anonymous = NewUsers.free_name('former-' .. id)
  write_hash(keys.user(id), {
    id = id, username = anonymous, password = '!', role = 'member', karma = 0, status = 'closed',
    invitedBy = user.invitedBy, createdTime = user.createdTime, modifiedTime = NOW, nameDigests = table.concat(digests, ' '),
  })
  call('SET', keys.user_id_by_name(anonymous), id)
  Events.emit('AccountClosed', {user_id = tonumber(id), former_name = user.username, erase = erase})
end

return Closing
