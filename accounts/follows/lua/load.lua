#!lua
-- A follow in bulk, with no event. args: actor, user, follow
local Users = require('accounts/actor')
local Follows = require('accounts/follows/record')

Follows.set(Users.acting(), Users.get(args.user), args.follow)
