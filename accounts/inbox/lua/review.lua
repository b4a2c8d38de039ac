#!lua flags=allow-oom
-- Drops unread notifications that no longer stand. args: users, place?
local Inbox = require('accounts/inbox/inbox')

for _, user_id in ipairs(args.users) do Inbox.review(tostring(user_id), args.place) end
