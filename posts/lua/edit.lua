#!lua
-- An author's edit. args: actor, as_staff, id, fields, writing?. Refuses: deleted, locked, corrected, duplicate_url, removed_link.
--include core/audit
--include core/images
--include accounts/actor
--include posts/corrections
--include posts/lifecycle
--include posts/mentions

local author, post, changes = acting_user(), published_post(args.id), args.fields
if is_gone(post) then forbid('deleted', 'It has been deleted.') end
if post.locked == '1' then forbid('locked', 'This thread is locked.') end
local undoes_correction = false
for _, field in ipairs(changed_fields(post, changes)) do
  if not args.as_staff then refuse_if_corrected(post, field) end
  undoes_correction = undoes_correction or was_corrected(post, field)
end
check_new_link(post, changes)

if undoes_correction then audit(author, 'edited', 'post ' .. post.id, '/posts/' .. post.id) end
if args.writing then
  notify_mentioned(args.writing, post.id, author, call('HGET', keys.post(post.id), 'mentions'))
  register_images(args.writing, '/posts/' .. post.id)
  changes.text, changes.mentions = args.writing.text, args.writing.mentions
end
changes.editedTime = NOW
revise_post(post, changes)
