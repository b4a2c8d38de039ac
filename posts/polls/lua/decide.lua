#!lua
-- Accepts a proposed poll, which becomes the current one, or refuses it.
-- args: actor, id, accept, reason, seen?. Refuses: poll_published_already, poll_refused_already.
local Log = require('core/audit')
local Events = require('core/events')
local Users = require('accounts/actor')
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')

local moderator, poll = Users.acting(), Posts.of_kind(args.id, 'poll', 'poll')
if poll.state ~= 'candidate' then refuse(poll.state == 'refused' and 'poll_refused_already' or 'poll_published_already') end

Posts.refuse_if_changed(poll, args.seen)

if args.accept then
  Lifecycle.change(poll, {state = 'published'})
  call('SET', keys.current_poll(), poll.id)
else
  Lifecycle.change(poll, {state = 'refused', stateTime = NOW, reason = args.reason})
end
local event = args.accept and 'accepted_poll' or 'refused_poll'
Log.write(moderator, event, {id = poll.id}, args.reason)
Events.tell_listeners('PollDecided', {poll = poll, moderator_id = moderator.id, event = event, reason = args.reason})
