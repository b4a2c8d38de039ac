#!lua
-- args: actor, provider. Refuses: last_way_in.
local Users = require('accounts/actor')
local Identities = require('accounts/social/link')

local user = Users.acting()
local index = keys.user_identities(user.id)
if call('HEXISTS', index, args.provider) == 0 then refuse('no_such_identity') end
if string.sub(user.password, 1, 1) == '!' and call('HLEN', index) == 1 then refuse('last_way_in') end
Identities.unlink(user, args.provider)
