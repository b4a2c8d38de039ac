#!lua flags=allow-oom
-- args: actor, id
local Log = require('core/audit')
local Users = require('accounts/actor')

local admin = Users.acting()
call('DEL', keys.deliveries(args.id))
call('HDEL', keys.paused_webhooks(), args.id)
if call('HDEL', keys.webhooks(), args.id) == 1 then Log.write(admin, 'removed_webhook', {id = args.id}) end
