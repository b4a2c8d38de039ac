#!lua flags=no-writes
-- A member's notifications that are shown, newest first. args: user, and id, or cursor?, count, only_unread?
local Paging = require('core/paging')
local Inbox = require('notifications/inbox')

local user_id, found = tostring(args.user), {notes = {}}
local inbox = keys.inbox(user_id)
for _, entry in ipairs(args.id and {{id = args.id}} or Paging.entries_after(inbox, args.cursor, call('ZCARD', inbox))) do
  local is_unread = call('ZSCORE', keys.unread(user_id), entry.id) ~= false
  local note = (is_unread or not args.only_unread) and Inbox.get(user_id, entry.id)
  if note and Inbox.is_shown(user_id, note) then
    if #found.notes == args.count then
      found.next = found.notes[args.count].cursor
      break
    end
    note.read, note.cursor = not is_unread, entry.cursor
    note.actor_name = note.actor and call('HGET', keys.user(note.actor), 'username')
    found.notes[#found.notes + 1] = note
  elseif note and is_unread then
    found.is_outdated = true
  end
end
return found
