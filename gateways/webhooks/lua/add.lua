#!lua
-- Adds a webhook. args: actor, webhook, once?. Gives its id. Refuses: too_many_webhooks.
local Log = require('core/audit')
local Idempotency = require('core/idempotency')
local Users = require('accounts/actor')

local LIMIT = 20
local admin = Users.acting()
local earlier = Idempotency.earlier_result()
if earlier then return earlier end
if call('HLEN', keys.webhooks()) >= LIMIT then refuse('too_many_webhooks', {limit = LIMIT}) end

local id = call('INCR', keys.last_webhook_id())
call('HSET', keys.webhooks(), id, args.webhook)
Log.write(admin, 'added_webhook', {id = id})
Idempotency.remember(id)
return id
