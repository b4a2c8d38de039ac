#!lua flags=allow-oom
-- Closes an account. Its record keeps only what others' data refers to; a worker sees to the rest.
-- args: actor, erase. Refuses: last_admin.
--include core/events
--include accounts/actor
--include accounts/create
--include accounts/mail/addresses
--include accounts/tokens/revoke

local user = acting_user()
local id, name = user.id, string.lower(user.username)
if user.role == 'admin' and call('SCARD', keys.role_holders('admin')) == 1 then
  conflict('last_admin', 'The site needs an admin. Appoint another one first.')
end

revoke_all_tokens(id)
tell_owner(user, 'closed')
set_addresses(user, {})
for _, identity in ipairs(call('HVALS', keys.user_identities(id))) do call('DEL', keys.identity(cjson.decode(identity).digest)) end
call('SREM', keys.role_holders(user.role), id)
call('SREM', keys.users_with_pending_karma(), id)
call('UNLINK', keys.user(id), keys.user_id_by_name(name), keys.user_identities(id), keys.recovery_codes(id), keys.user_stylesheet(id),
  keys.mutes(id), keys.dashboard(id), keys.timeline(id), keys.empty_timeline(id), keys.pending_karma(id), keys.user_history(id))
call('SADD', keys.retired_names(), redis.sha1hex(name))

local anonymous = free_name('former-' .. id)
write_hash(keys.user(id), {
  id = id, username = anonymous, password = '!', role = 'member', karma = 0, status = 'closed',
  invitedBy = user.invitedBy, createdTime = user.createdTime, modifiedTime = NOW,
})
call('SET', keys.user_id_by_name(anonymous), id)
emit('AccountClosed', {user_id = args.actor, former_name = user.username, erase = args.erase})
