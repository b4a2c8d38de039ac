#!lua
-- Proposes a poll. args: actor, fields, answers, once?. Gives the id.
local Idempotency = require('core/idempotency')
local Users = require('accounts/actor')
local Lifecycle = require('posts/lifecycle')
local Listing = require('posts/listing')
local Answers = require('posts/polls/answers')

local author = Users.acting()
local earlier = Idempotency.earlier_result()
if earlier then return earlier end

args.fields.stateTime = NOW
local poll = Lifecycle.create(author, 'poll', 'candidate', args.fields)
for _, text in ipairs(args.answers) do call('RPUSH', keys.poll_answers(poll.id), Answers.create(poll.id, text)) end
Listing.add(poll)
call('SET', keys.work_arrived(), NOW)
Idempotency.remember(poll.id)
return poll.id
