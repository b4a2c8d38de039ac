#!lua
-- Makes an account for an identity. args: identity, and those of accounts/create.
local NewUsers = require('accounts/create')
local Identities = require('accounts/social/link')

Identities.refuse_if_linked(args.identity)
local user = NewUsers.create(args)
Identities.link(user.id, args.identity)
return user
