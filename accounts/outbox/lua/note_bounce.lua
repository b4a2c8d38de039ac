#!lua flags=allow-oom
-- Stops mail to a member's address, and tells them. args: user, address
local Inbox = require('accounts/inbox/inbox')

local key = keys.user(args.user)
if call('HGET', key, 'bouncedEmail') == args.address or call('HGET', key, 'status') == 'closed' then return end
call('HSET', key, 'bouncedEmail', args.address)
Inbox.add(tostring(args.user), {kind = 'bounce'})
