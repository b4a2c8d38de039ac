#!lua
-- Counts an answer: a member's once for good, a visitor's once per address and day.
-- args: id, answer, and actor or address. Refuses: poll_closed, already_answered.
local Site = require('core/site')
local Users = require('accounts/actor')
local Answers = require('posts/polls/answers')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')

local member, poll = args.actor and Users.acting(), Posts.of_kind(args.id, 'poll', 'poll')
Site.refuse_unless_writable('polls')
if member then Sections.refuse_unless_writable(Sections.of(poll), member) end
if call('HGET', keys.section(poll.section or 0), 'archived') == '1' then refuse('section_archived') end
if call('GET', keys.current_poll()) ~= poll.id then refuse('poll_closed') end
local key = keys.answer(args.answer)
if call('HGET', key, 'postId') ~= poll.id then refuse('no_such_answer') end

if member then
  if Answers.chosen_by(member.id, poll.id) then refuse('already_answered') end
  call('SADD', keys.answer_voters(args.answer), member.id)
else
  if not call('SET', keys.answered_address(poll.id, args.address), 1, 'NX', 'EX', settings.POLL_ADDRESS_INTERVAL) then
    refuse('address_answered')
  end
  call('HINCRBY', key, 'baseVotes', 1)
end
call('HINCRBY', key, 'votes', 1)
