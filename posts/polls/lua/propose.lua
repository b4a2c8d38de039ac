#!lua
-- Proposes a poll. args: actor, fields, answers, once?. Gives the id.
--include core/idempotency
--include accounts/actor
--include posts/lifecycle
--include posts/polls/answers

local author = acting_user()
local earlier = already_created()
if earlier then return earlier end

args.fields.stateTime = NOW
local poll = create_post(author, 'poll', 'candidate', args.fields)
for _, text in ipairs(args.answers) do call('RPUSH', keys.poll_answers(poll.id), create_answer(poll.id, text)) end
list_post(poll)
remember_created(poll.id)
return poll.id
