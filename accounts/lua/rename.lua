#!lua
-- Gives a user another name, and keeps the old one for them. A worker sees to where else it stands.
-- args: actor, user, username. Refuses: username_taken, renamed_recently, account_closed.
local Log = require('core/audit')
local Events = require('core/events')
local Recent = require('core/recent')
local Site = require('core/site')
local Users = require('accounts/actor')
local NewUsers = require('accounts/create')
local Addresses = require('accounts/mail/addresses')

local actor, user = Users.acting(), Users.get(args.user)
local old, new, is_own = string.lower(user.username), string.lower(args.username), actor.id == user.id
if user.status == 'closed' then refuse('account_closed') end
if Users.is_remote(user.username) then refuse('remote_account') end
if user.username == args.username then return user end
if new ~= old and call('HGET', keys.former_names(), new) ~= user.id and NewUsers.is_name_taken(new) then refuse('username_taken') end
if actor.role ~= 'admin' then
  Site.refuse_unless_writable()
  local ends = (user.renamedTime or 0) + settings.RENAME_INTERVAL
  if now < ends then refuse('renamed_recently', {ends = ends}) end
end

Addresses.tell_owner(user, 'renamed', args.username)
if new ~= old then
  local former = {}
  for name in string.gmatch(user.formerNames or '', '%S+') do former[#former + 1] = name ~= new and name or nil end
  former[#former + 1] = old
  call('HSET', keys.user(user.id), 'formerNames', table.concat(former, ' '))
  call('HSET', keys.former_names(), old, user.id)
  call('HDEL', keys.former_names(), new)
  call('DEL', keys.user_id_by_name(old))
  call('SET', keys.user_id_by_name(new), user.id)
  call('ZREM', keys.usernames(), old)
  call('ZADD', keys.usernames(), 0, new)
end
write_hash(keys.user(user.id), {username = args.username, modifiedTime = NOW, renamedTime = is_own and NOW or nil})
Recent.add(keys.changed_users(), user.id)
if is_own then
  Log.write_privately(user.id, user, 'renamed_self', args.username)
else
  Log.write(actor, 'renamed_user', {name = args.username}, args.reason, user.id)
end
Events.emit('UserRenamed', {user_id = args.user, former_name = user.username})
return read_hash(keys.user(user.id))
