#!lua flags=allow-oom
-- Brings some members' counts in line with what is shown. args: users?, paused? (entries), thread?
local Inbox = require('notifications/inbox')

for _, entry in ipairs(args.paused or {}) do Inbox.resume(args.thread, entry) end
for _, user_id in ipairs(args.users or {}) do Inbox.review(tostring(user_id), args.thread) end
