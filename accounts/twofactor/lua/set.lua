#!lua
-- Turns two-factor sign-in on or, without a secret, off. args: actor, secret?, step?, recovery?, keep_token?
-- Refuses: two_factor_on.
--include accounts/actor
--include accounts/mail/addresses
--include accounts/tokens/revoke

local user = acting_user()
if not args.secret then
  call('HDEL', keys.user(user.id), 'totp', 'totpStep')
  call('DEL', keys.recovery_codes(user.id))
  return tell_owner(user, 'two_factor_off')
end

if user.totp then conflict('two_factor_on', 'Two-factor sign-in is on already.') end
write_hash(keys.user(user.id), {totp = args.secret, totpStep = args.step})
call('SADD', keys.recovery_codes(user.id), unpack(args.recovery))
revoke_all_tokens(user.id, args.keep_token)
tell_owner(user, 'two_factor_on')
