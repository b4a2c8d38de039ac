#!lua
-- Sets how a user follows a thread. args: actor, node, state
local Users = require('accounts/actor')
local Inbox = require('accounts/inbox/inbox')

local user = Users.acting()
if args.state == 'subscribed' then
  call('ZADD', keys.subscribers(args.node), 'NX', NOW, user.id)
else
  call('ZREM', keys.subscribers(args.node), user.id)
end
if args.state == 'silenced' then
  call('SADD', keys.silencers(args.node), user.id)
  call('SREM', keys.dashboard(user.id), args.node)
  Inbox.review(user.id, args.node)
else
  call('SREM', keys.silencers(args.node), user.id)
end
