#!lua
-- Edits a poll. An answer keeps its votes only if its text stays, or is reworded.
-- args: actor, as_staff, id, fields, answers?, seen?, replace?, and reworded (by old text, the new one that means the same)
-- Refuses: poll_reviewed, changed_meanwhile, corrected_<field>, answer_has_votes.
local Log = require('core/audit')
local Site = require('core/site')
local Users = require('accounts/actor')
local Corrections = require('posts/corrections')
local Lifecycle = require('posts/lifecycle')
local Answers = require('posts/polls/answers')
local Posts = require('posts/record')

local editor, poll = Users.acting(), Posts.of_kind(args.id, 'poll', 'poll')
if not args.as_staff then Site.refuse_unless_writable('polls') end
if not (args.as_staff or (editor.id == poll.userId and poll.state == 'candidate')) then refuse('poll_reviewed') end

local language = call('HGET', keys.post(poll.id), 'language')
Posts.refuse_if_changed(poll, args.seen)
local changed, texts = Corrections.changed_fields(poll, args.fields), {}
for i, id in ipairs(Answers.ids(poll.id)) do texts[i] = call('HGET', keys.answer(id), 'text') end
if args.answers and table.concat(args.answers, '\n') ~= table.concat(texts, '\n') then changed[#changed + 1] = 'answers' end
for _, field in ipairs(args.as_staff and {} or changed) do Corrections.refuse_if_corrected(poll, field) end
if #changed == 0 and (args.fields.language or language) == language then return end

if args.answers then
  local position_of, ids, dropped = {}, {}, {}
  for position, text in ipairs(args.answers) do position_of[text] = position end
  for _, id in ipairs(Answers.ids(poll.id)) do
    local text = call('HGET', keys.answer(id), 'text')
    local position = position_of[text] or position_of[args.reworded[text]]
    if position then
      ids[position] = id
    elseif call('HGET', keys.answer(id), 'votes') ~= '0' and not args.replace then
      refuse('answer_has_votes', {answer = text})
    else
      dropped[#dropped + 1] = id
    end
  end

  -- Those who had chosen a dropped answer can answer again.
  for _, id in ipairs(dropped) do call('UNLINK', keys.answer(id), keys.answer_voters(id)) end
  call('DEL', keys.poll_answers(poll.id))
  for position, text in ipairs(args.answers) do
    local id = ids[position] or Answers.create(poll.id, text)
    call('HSET', keys.answer(id), 'text', text)
    call('RPUSH', keys.poll_answers(poll.id), id)
  end
end
Lifecycle.change(poll, args.fields)
for _, field in ipairs(editor.id ~= poll.userId and changed or {}) do Corrections.note(poll, field) end
if editor.id ~= poll.userId or poll.state ~= 'candidate' then Log.write(editor, 'edited_poll', {id = poll.id}) end
