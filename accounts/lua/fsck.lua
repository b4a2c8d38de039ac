#!lua flags=allow-oom
local Fsck = require('core/fsck')

local records, members = Fsck.records, Fsck.members

function records.user(id)
  local user = read_hash(keys.user(id))
  if not user then return end
  if not (user.username and user.role and user.password) then return Fsck.report(keys.user(id), 'is incomplete') end
  Fsck.expect_string(keys.user_id_by_name(string.lower(user.username)), id)
  Fsck.expect_entry(keys.usernames(), string.lower(user.username), user.status ~= 'closed' and 0)
  if user.role ~= 'member' then Fsck.expect_member(keys.role_holders(user.role), id, true) end
  if user.invitedBy then Fsck.expect_entry(keys.invitees(user.invitedBy), id, user.createdTime) end
  if tonumber(id) > tonumber(call('GET', keys.last_user_id()) or 0) then Fsck.expect_string(keys.last_user_id(), id) end
end

function records.user_id_by_name(name)
  local key = keys.user_id_by_name(name)
  local id = call('GET', key)
  if id and string.lower(call('HGET', keys.user(id), 'username') or '') ~= name then
    Fsck.report(key, 'names no such user', 'DEL', key)
  end
end

function members.usernames(name)
  if not exists(keys.user_id_by_name(name)) then
    Fsck.expect_entry(keys.usernames(), name, false)
  end
end

function members.role_holders(id, _, role)
  Fsck.expect_member(keys.role_holders(role), id, call('HGET', keys.user(id), 'role') == role)
end

function members.invitees(id, _, host)
  if call('HGET', keys.user(id), 'invitedBy') ~= host then Fsck.expect_entry(keys.invitees(host), id, false) end
end

return Fsck.run()
