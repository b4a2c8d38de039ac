#!lua
-- Follows or unfollows. args: actor, user, follow. Refuses: self_follow, too_many_follows.
local Events = require('core/events')
local Users = require('accounts/actor')
local Follows = require('accounts/follows/record')

if Follows.set(Users.acting(), Users.get(args.user), args.follow) then
  Events.emit('UserFeedStaled', {user_id = args.actor})
end
