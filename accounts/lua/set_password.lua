#!lua
-- Sets a password and ends the user's other tokens. args: actor, password (hashed), keep_token?, unproven?
local Users = require('accounts/actor')
local Addresses = require('accounts/mail/addresses')
local Tokens = require('accounts/tokens/revoke')

local user = Users.acting()
write_hash(keys.user(user.id), {password = args.password, modifiedTime = NOW, passwordUnproven = args.unproven and 1 or nil})
Tokens.revoke_all(user.id, args.keep_token)
Addresses.tell_owner(user, 'password')
