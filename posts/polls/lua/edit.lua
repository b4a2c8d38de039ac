#!lua
-- Edits a poll. An answer keeps its votes if its text stays; the others are reworded in order.
-- args: actor, id, fields, answers?. Refuses: reviewed, corrected, answer_has_votes.
--include core/audit
--include accounts/actor
--include posts/corrections
--include posts/lifecycle
--include posts/polls/answers

local editor, poll = acting_user(), post_of_kind(args.id, 'poll', 'poll')
if not (is_staff(editor) or (editor.id == poll.userId and poll.state == 'candidate')) then
  forbid('reviewed', 'Once a poll has been reviewed, only staff edit it.')
end

local changed, texts = changed_fields(poll, args.fields), {}
for i, id in ipairs(answer_ids(poll.id)) do texts[i] = call('HGET', keys.answer(id), 'text') end
if args.answers and table.concat(args.answers, '\n') ~= table.concat(texts, '\n') then changed[#changed + 1] = 'answers' end
for _, field in ipairs(is_staff(editor) and {} or changed) do refuse_if_corrected(poll, field) end

if args.answers then
  local position_of, ids, spare = {}, {}, {}
  for position, text in ipairs(args.answers) do position_of[text] = position end
  for _, id in ipairs(answer_ids(poll.id)) do
    local position = position_of[call('HGET', keys.answer(id), 'text')]
    if position then ids[position] = id else spare[#spare + 1] = id end
  end
  for position in ipairs(args.answers) do ids[position] = ids[position] or table.remove(spare, 1) end
  for _, id in ipairs(spare) do
    if call('HGET', keys.answer(id), 'votes') ~= '0' then
      conflict('answer_has_votes', 'An answer that has votes can be reworded, but not dropped.')
    end
  end

  for _, id in ipairs(spare) do call('DEL', keys.answer(id)) end
  call('DEL', keys.poll_answers(poll.id))
  for position, text in ipairs(args.answers) do
    local id = ids[position] or create_answer(poll.id, text)
    call('HSET', keys.answer(id), 'text', text)
    call('RPUSH', keys.poll_answers(poll.id), id)
  end
end
revise_post(poll, args.fields)
for _, field in ipairs(editor.id ~= poll.userId and changed or {}) do note_correction(poll, field) end
if editor.id ~= poll.userId or poll.state ~= 'candidate' then audit(editor, 'edited', 'poll ' .. poll.id, '/posts/' .. poll.id) end
