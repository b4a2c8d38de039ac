#!lua
-- Gives a user a role. args: actor, user, role, reason. Refuses: last_admin.
local Log = require('core/audit')
local Push = require('core/push')
local Users = require('accounts/actor')

local actor, user = Users.acting(), Users.get(args.user)
if user.role == args.role then return user end
if user.role == 'admin' and call('SCARD', keys.role_holders('admin')) == 1 then refuse('last_admin') end

if user.status then refuse('role_for_locked_account') end
if args.role ~= 'member' and tonumber(user.banEnds or 0) > now then refuse('role_for_banned_account') end

call('SREM', keys.role_holders(user.role), user.id)
if args.role ~= 'member' then call('SADD', keys.role_holders(args.role), user.id) end
write_hash(keys.user(user.id), {role = args.role, modifiedTime = NOW})
Push.recheck()
Log.write(actor, 'made_' .. args.role, {name = user.username}, args.reason, user.id)
return read_hash(keys.user(user.id))
