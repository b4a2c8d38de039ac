#!lua
-- Edits a poll. An answer keeps its votes if its text stays; the others are reworded in order.
-- args: actor, as_staff, id, fields, answers?. Refuses: poll_reviewed, corrected_<field>, answer_has_votes.
local Log = require('core/audit')
local Users = require('accounts/actor')
local Corrections = require('posts/corrections')
local Lifecycle = require('posts/lifecycle')
local Answers = require('posts/polls/answers')
local Posts = require('posts/record')

local editor, poll = Users.acting(), Posts.of_kind(args.id, 'poll', 'poll')
if not (args.as_staff or (editor.id == poll.userId and poll.state == 'candidate')) then refuse('poll_reviewed') end

local changed, texts = Corrections.changed_fields(poll, args.fields), {}
for i, id in ipairs(Answers.ids(poll.id)) do texts[i] = call('HGET', keys.answer(id), 'text') end
if args.answers and table.concat(args.answers, '\n') ~= table.concat(texts, '\n') then changed[#changed + 1] = 'answers' end
for _, field in ipairs(args.as_staff and {} or changed) do Corrections.refuse_if_corrected(poll, field) end

if args.answers then
  local position_of, ids, spare = {}, {}, {}
  for position, text in ipairs(args.answers) do position_of[text] = position end
  for _, id in ipairs(Answers.ids(poll.id)) do
    local position = position_of[call('HGET', keys.answer(id), 'text')]
    if position then ids[position] = id else spare[#spare + 1] = id end
  end
  for position in ipairs(args.answers) do ids[position] = ids[position] or table.remove(spare, 1) end
  for _, id in ipairs(spare) do
    if call('HGET', keys.answer(id), 'votes') ~= '0' then refuse('answer_has_votes') end
  end

  for _, id in ipairs(spare) do call('DEL', keys.answer(id)) end
  call('DEL', keys.poll_answers(poll.id))
  for position, text in ipairs(args.answers) do
    local id = ids[position] or Answers.create(poll.id, text)
    call('HSET', keys.answer(id), 'text', text)
    call('RPUSH', keys.poll_answers(poll.id), id)
  end
end
Lifecycle.revise(poll, args.fields)
for _, field in ipairs(editor.id ~= poll.userId and changed or {}) do Corrections.note(poll, field) end
if editor.id ~= poll.userId or poll.state ~= 'candidate' then Log.write(editor, 'edited_poll', {id = poll.id}) end
