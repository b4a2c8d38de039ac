-- How comments come into the inbox.
local Inbox = require('notifications/inbox')

local CommentNotes = {}

local LINES_PER_THREAD = 3 -- of comments on one's own post; the rest fold into one

-- `kind` is reply, mention, or comment for one in a subscribed thread. The first to be given counts.
function CommentNotes.add(user_id, kind, comment, quietly)
  if user_id == comment.userId then return end
  local id, unread = tostring(comment.id), Inbox.unread_in(user_id, comment.postId)
  for _, note in ipairs(unread) do
    for _, item in ipairs(note.items or {}) do
      if item == id and (note.kind ~= 'comment' or kind ~= 'mention') then return end
    end
  end
  local note = {kind = kind, post = comment.postId, items = {id}, time = tonumber(comment.createdTime)}
  if kind == 'mention' then note.time = quietly and note.time or now end
  if kind == 'comment' or (kind == 'reply' and not comment.parentId and #unread >= LINES_PER_THREAD) then
    note.kind = 'comment'
    return Inbox.fold(user_id, note, quietly)
  end
  Inbox.add(user_id, note, quietly)
end

return CommentNotes
