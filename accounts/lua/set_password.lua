#!lua
-- Sets a password and ends the user's other tokens. args: actor, password (hashed), keep_token?, unproven?
--include accounts/actor
--include accounts/mail/addresses
--include accounts/tokens/revoke

local user = acting_user()
write_hash(keys.user(user.id), {password = args.password, modifiedTime = NOW, passwordUnproven = args.unproven and 1 or nil})
revoke_all_tokens(user.id, args.keep_token)
tell_owner(user, 'password')
