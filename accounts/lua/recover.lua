#!lua flags=allow-oom
-- The operator's way into an account. args: actor (the account), password (hashed)
local Users = require('accounts/actor')
local Addresses = require('accounts/mail/addresses')
local FeedAddress = require('accounts/feed_address/address')
local Tokens = require('accounts/tokens/revoke')

local user = Users.acting()
if string.find(user.username, '@') then refuse('remote_account') end
write_hash(keys.user(user.id), {password = args.password, modifiedTime = NOW})
call('HDEL', keys.user(user.id), 'totp', 'totpStep', 'status', 'passwordUnproven')
call('DEL', keys.recovery_codes(user.id))
Tokens.revoke_all(user.id)
FeedAddress.revoke(user.id)
Addresses.tell_owner(user, 'recovered')
