#!lua
-- args: actor, identity. Refuses: identity_taken, provider_linked.
local Users = require('accounts/actor')
local Addresses = require('accounts/mail/addresses')
local Identities = require('accounts/social/link')

local user = Users.acting()
Identities.refuse_if_linked(args.identity)
if call('HEXISTS', keys.user_identities(user.id), args.identity.provider) == 1 then refuse('provider_linked') end
Identities.link(user.id, args.identity)
Addresses.tell_owner(user, 'linked', args.identity.provider)
