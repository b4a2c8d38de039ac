#!lua flags=allow-oom
-- Gives a user's timeline a new private address or, without a nonce, none. args: actor, nonce?
local Users = require('accounts/actor')
local FeedAddress = require('accounts/feed_address/address')

local user = Users.acting()
FeedAddress.revoke(user.id)
if args.nonce then call('HSET', keys.user(user.id), 'feedNonce', args.nonce) end
return read_hash(keys.user(user.id))
