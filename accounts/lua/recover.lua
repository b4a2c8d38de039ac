#!lua flags=allow-oom
-- The operator's way into an account. args: actor (the account), password (hashed)
--include accounts/actor
--include accounts/mail/addresses
--include accounts/tokens/revoke

local user = acting_user()
write_hash(keys.user(user.id), {password = args.password, modifiedTime = NOW})
call('HDEL', keys.user(user.id), 'totp', 'totpStep', 'status', 'passwordUnproven')
call('DEL', keys.recovery_codes(user.id))
revoke_all_tokens(user.id)
tell_owner(user, 'recovered')
