#!lua
-- A remote follow, and its answer. args: kind, id, follower, inbox, activity
local Followers = require('federation/actors/followers')
local Letters = require('federation/outgoing/letters')

local is_refused = args.kind == 'user' and call('HEXISTS', keys.user(args.id), 'unfollowable') == 1
if not is_refused then Followers.add(args.kind, args.id, args.follower, args.inbox) end
Letters.add({
  type = is_refused and 'Reject' or 'Accept', kind = args.kind, actor = args.id,
  inbox = args.inbox, peer = args.follower, activity = args.activity,
})
