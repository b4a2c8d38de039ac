#!lua flags=allow-oom
-- Stops mail to a member's address, and tells them. args: user, address
local Events = require('core/events')

local key = keys.user(args.user)
if call('HGET', key, 'bouncedEmail') == args.address or call('HGET', key, 'status') == 'closed' then return end
call('HSET', key, 'bouncedEmail', args.address)
Events.tell_listeners('MailBounced', {user_id = tostring(args.user)})
