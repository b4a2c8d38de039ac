#!lua flags=allow-oom
local Fsck = require('core/fsck')
local Inbox = require('notifications/inbox')

local members = Fsck.members

function members.notifications(id, _, user_id)
  local note = Inbox.get(user_id, id)
  if note and not call('ZSCORE', keys.inbox(user_id), id) then Fsck.expect_entry(keys.inbox(user_id), id, note.time) end
end

function members.inbox(id, _, user_id)
  if not Inbox.get(user_id, id) then Fsck.expect_entry(keys.inbox(user_id), id, false) end
end

function members.unread(id, _, user_id)
  if not call('ZSCORE', keys.unread(user_id), id) then return end
  local note = Inbox.get(user_id, id)
  Fsck.expect_entry(keys.unread(user_id), id, note and Inbox.thread_of(note))
  if note then Fsck.expect_member(keys.awaiting(Inbox.thread_of(note)), user_id, true) end
end

function members.awaiting(user_id, _, thread)
  Fsck.expect_member(keys.awaiting(thread), user_id, call('ZCOUNT', keys.unread(user_id), thread, thread) > 0)
end

return Fsck.run()
