#!lua
-- Accepts a proposed poll, which becomes the current one, or refuses it.
-- args: actor, id, accept, reason, seen?. Refuses: poll_published_already, poll_refused_already.
local Log = require('core/audit')
local Users = require('accounts/actor')
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')
local Inbox = require('accounts/inbox/inbox')

local moderator, poll = Users.acting(), Posts.of_kind(args.id, 'poll', 'poll')
if poll.state ~= 'candidate' then refuse(poll.state == 'refused' and 'poll_refused_already' or 'poll_published_already') end

Posts.refuse_if_changed(poll, args.seen)

if args.accept then
  Lifecycle.publish(poll)
  call('SET', keys.current_poll(), poll.id)
else
  Lifecycle.revise(poll, {state = 'refused', stateTime = NOW, reason = args.reason})
end
local event = args.accept and 'accepted_poll' or 'refused_poll'
Log.write(moderator, event, {id = poll.id}, args.reason)
if poll.userId ~= moderator.id then Inbox.add(poll.userId, {kind = 'poll', post = poll.id, event = event, reason = args.reason}) end
