#!lua
-- Turns two-factor sign-in on or, without a secret, off. args: actor, secret?, step?, recovery?, keep_token?
-- Refuses: two_factor_on.
local Users = require('accounts/actor')
local Addresses = require('accounts/mail/addresses')
local Tokens = require('accounts/tokens/revoke')

local user = Users.acting()
if not args.secret then
  call('HDEL', keys.user(user.id), 'totp', 'totpStep')
  call('DEL', keys.recovery_codes(user.id))
  return Addresses.tell_owner(user, 'two_factor_off')
end

if user.totp then refuse('two_factor_on') end
write_hash(keys.user(user.id), {totp = args.secret, totpStep = args.step})
call('SADD', keys.recovery_codes(user.id), unpack(args.recovery))
Tokens.revoke_all(user.id, args.keep_token)
Addresses.tell_owner(user, 'two_factor_on')
