#!lua
-- Subscribes a device. args: actor, id, subscription. Refuses: too_many_subscriptions.
local Users = require('accounts/actor')

local LIMIT = 20
local key = keys.push_subscriptions(Users.acting().id)
if call('HEXISTS', key, args.id) == 0 and call('HLEN', key) >= LIMIT then refuse('too_many_subscriptions', {limit = LIMIT}) end
call('HSET', key, args.id, cjson.encode(args.subscription))
