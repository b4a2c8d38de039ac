#!lua
-- Sets a password and ends the user's other tokens. args: actor, password (hashed), keep_token?
local Users = require('accounts/actor')
local Addresses = require('accounts/mail/addresses')
local FeedAddress = require('accounts/feed_address/address')
local Tokens = require('accounts/tokens/revoke')

local user = Users.acting()
write_hash(keys.user(user.id), {password = args.password, modifiedTime = NOW})
Tokens.revoke_all(user.id, args.keep_token)
FeedAddress.revoke(user.id)
Addresses.tell_owner(user, 'password')
