#!lua
-- Staff's private note about a user. args: actor, user, text, once?
local Log = require('core/audit')
local Idempotency = require('core/idempotency')
local Users = require('accounts/actor')

local moderator, user = Users.acting(), Users.get(args.user)
if Idempotency.earlier_result() then return end
Log.write_privately(user.id, moderator, 'noted', args.text)
Idempotency.remember(user.id)
