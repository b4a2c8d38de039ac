#!lua flags=allow-oom
-- Empties a closed account's inbox. args: user
local Inbox = require('notifications/inbox')

for _, stored in ipairs(call('HVALS', keys.notifications(args.user))) do Inbox.drop(args.user, cjson.decode(stored)) end
