#!lua
-- Gives a user a role. args: actor, user, role, reason. Refuses: last_admin.
--include accounts/actor
--include core/audit

local actor, user = acting_user(), existing_user(args.user)
if user.role == args.role then return user end
if user.role == 'admin' and call('SCARD', keys.role_holders('admin')) == 1 then
  conflict('last_admin', 'The site needs an admin. Appoint another one first.')
end

if user.status then conflict('locked', 'Nobody can sign in to this account.') end
if args.role ~= 'member' and tonumber(user.banEnds or 0) > now then conflict('banned', 'Lift their ban first.') end

call('SREM', keys.role_holders(user.role), user.id)
if args.role ~= 'member' then call('SADD', keys.role_holders(args.role), user.id) end
write_hash(keys.user(user.id), {role = args.role, modifiedTime = NOW})
audit(actor, 'gave the role of ' .. args.role .. ' to', user.username, '/users/' .. user.username, args.reason, user.id)
return read_hash(keys.user(user.id))
