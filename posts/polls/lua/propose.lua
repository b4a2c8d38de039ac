#!lua
-- Proposes a poll. args: actor, fields, answers, once?. Gives the id.
local Events = require('core/events')
local Idempotency = require('core/idempotency')
local Site = require('core/site')
local Users = require('accounts/actor')
local Lifecycle = require('posts/lifecycle')
local Answers = require('posts/polls/answers')
local Posts = require('posts/record')

local author = Users.acting()
local earlier = Idempotency.earlier_result()
if earlier then return earlier end

Site.refuse_unless_writable('polls')
args.fields.stateTime = NOW
local poll = Posts.create(author, 'poll', 'candidate', args.fields)
for _, text in ipairs(args.answers) do call('RPUSH', keys.poll_answers(poll.id), Answers.create(poll.id, text)) end
Lifecycle.add(poll)
Events.tell_listeners('WorkArrived')
Idempotency.remember(poll.id)
return poll.id
