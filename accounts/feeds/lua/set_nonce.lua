#!lua flags=allow-oom
-- Gives a user's timeline a new private address or, without a nonce, none. args: actor, nonce?
local Users = require('accounts/actor')

local key = keys.user(Users.acting().id)
if args.nonce then call('HSET', key, 'feedNonce', args.nonce) else call('HDEL', key, 'feedNonce') end
call('HDEL', keys.former_feed_tokens(), call('HGET', key, 'formerFeedToken') or '')
call('HDEL', key, 'formerFeedToken')
return read_hash(key)
