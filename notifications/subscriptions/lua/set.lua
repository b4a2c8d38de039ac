#!lua
-- Sets how a member follows a thread. args: actor, post, state
local Users = require('accounts/actor')
local Inbox = require('notifications/inbox')
local Subscriptions = require('notifications/subscriptions/subscriptions')

local user, ids = Users.acting(), Subscriptions.posts_with(args.post)
if Subscriptions.state(user.id, args.post) == args.state then return end
for _, id in ipairs(ids) do
  call('ZREM', keys.subscribers(id), user.id)
  call('SREM', keys.silencers(id), user.id)
end
if args.state == 'subscribed' then call('ZADD', keys.subscribers(ids[1]), NOW, user.id) end
if args.state ~= 'silenced' then return end
call('SADD', keys.silencers(ids[1]), user.id)
for _, id in ipairs(ids) do
  call('SREM', keys.dashboard(user.id), id)
  Inbox.review(user.id, id, true)
end
