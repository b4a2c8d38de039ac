#!lua flags=allow-oom
-- Marks notifications as read, and gives how many are left. args: user, and one of
--   id; all, `up_to` a time or not; posts; or conversation.
-- The last two may come with the ids of the comments or messages that were `shown`, and `with_post`.
local Inbox = require('notifications/inbox')

local user_id, notes, shown, changed = tostring(args.user), {}, {}, false
if args.id then notes = {Inbox.get(user_id, args.id) or refuse('no_such_notification')} end
for _, id in ipairs(args.all and call('ZRANGE', keys.unread(user_id), 0, -1) or {}) do
  local note = Inbox.get(user_id, id)
  if not args.up_to or note.time <= args.up_to then notes[#notes + 1] = note end
end
for _, thread in ipairs(args.posts or {args.conversation and Inbox.thread_of(args)}) do
  for _, note in ipairs(Inbox.unread_in(user_id, thread)) do notes[#notes + 1] = note end
end
for _, id in ipairs(args.shown or {}) do shown[tostring(id)] = true end

for _, note in ipairs(notes) do
  local left = {}
  for _, id in ipairs(args.shown and note.items or {}) do
    if not shown[id] then left[#left + 1] = id end
  end
  if #left > 0 then
    note.items = left
    Inbox.save(user_id, note)
  elseif note.items or not args.shown or args.with_post then
    changed = Inbox.mark_read(user_id, note) or changed
  end
end
if changed then Inbox.announce(user_id) end
return call('ZCARD', keys.unread(user_id))
