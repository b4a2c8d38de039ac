-- Who is told of what happens in the apps below.
local Users = require('accounts/actor')
local Trust = require('accounts/trust/trust')
local Items = require('posts/items')
local Visibility = require('posts/visibility')
local CommentNotes = require('notifications/comments')
local Dashboard = require('notifications/dashboard/notify')
local Inbox = require('notifications/inbox')

local On = {}

local function tell_of_reply(comment, author)
  local answered = Items.get(comment.parentId and keys.comment(comment.parentId) or keys.post(comment.postId), 'userId')
  Dashboard.notify(answered, comment.postId, author, now)
  CommentNotes.add(answered, 'reply', comment)
end

-- Tells those whom it names, except any who are among the `earlier` names.
local function tell_of_mentions(change, author, earlier)
  local item = change.item
  if exists(keys.block(author.id)) then return end -- a block keeps them from reaching anyone
  if Trust.is_on_probation(author) and not author.approved then return end
  for name in string.gmatch(item.mentions or '', '[^ ]+') do
    local is_new = not string.find(' ' .. earlier .. ' ', ' ' .. name .. ' ', 1, true)
    local user_id = is_new and (call('GET', keys.user_id_by_name(string.lower(name))) or call('HGET', keys.former_names(), string.lower(name)))
    if user_id and (change.is_first or not Inbox.has_told(user_id, item)) then
      Dashboard.notify(user_id, item.postId or item.id, author, now)
      if item.postId then CommentNotes.add(user_id, 'mention', item) else Inbox.add(user_id, {kind = 'mention', post = item.id, actor = author.id}) end
    end
  end
end

-- To answer a comment is to have read it.
local function mark_parent_read(comment)
  for _, note in ipairs(comment.parentId and Inbox.unread_in(comment.userId, comment.postId) or {}) do
    local is_parent = note.items and #note.items == 1 and note.items[1] == comment.parentId
    if is_parent and Inbox.mark_read(comment.userId, note) then Inbox.announce(comment.userId) end
  end
end

local function follow(change)
  local item = change.item
  if change.before then Inbox.review_thread(item.postId or item.id) elseif not change.quietly then mark_parent_read(item) end
end

function On.ItemPublished(change)
  follow(change)
  -- While it was held, it may have been edited.
  if change.quietly or not (change.is_first or change.before and change.before.state == 'held') then return end
  local author = Users.get(change.item.userId)
  if change.is_first and change.item.postId then tell_of_reply(change.item, author) end
  tell_of_mentions(change, author, '')
end

function On.ItemChanged(change)
  follow(change)
  if change.quietly or not (change.fields.mentions and Visibility.is_shown(change.item)) then return end
  tell_of_mentions(change, Users.get(change.item.userId), change.before.mentions or '')
end

function On.ItemWithdrawn(change) follow(change) end

function On.Muted(event) Inbox.review(event.user_id, nil, true) end

function On.LeftSection(event) Inbox.review(event.user_id) end

function On.ToldOfSection(event)
  if event.user_id ~= event.actor_id then Inbox.add(event.user_id, {kind = 'section', section = event.section, event = event.event, reason = event.reason}) end
end

function On.MailBounced(event) Inbox.add(event.user_id, {kind = 'bounce'}) end

function On.InvitedToArticle(event) Inbox.add(event.guest_id, {kind = 'invitation', post = event.post_id, actor = event.host_id}) end

function On.PollDecided(event)
  local poll = event.poll
  if poll.userId ~= event.moderator_id then Inbox.add(poll.userId, {kind = 'poll', post = poll.id, event = event.event, reason = event.reason}) end
end

return On
