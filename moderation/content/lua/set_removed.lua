#!lua flags=allow-oom
-- Removes or restores a post, comment or message, and closes its reports. args: actor, kind, id, removed, reason, explanation?,
-- keep_comments?, seen?. Tells whether it changed anything.
local Users = require('accounts/actor')
local Comments = require('posts/comments/record')
local Posts = require('posts/record')
local SectionLog = require('posts/sections/log')
local Visibility = require('posts/visibility')
local Conversations = require('notifications/conversations/conversations')
local Removal = require('moderation/content/removal')
local Weight = require('moderation/reports/weight')
local Seen = require('moderation/seen')
local Targets = require('moderation/targets')

local moderator, section = Targets.moderator_of(args.kind, args.id)
local item = Targets.read(args.kind, args.id)
Targets.refuse_if_reported(moderator, args.kind, args.id)
Seen.refuse_if_changed(item, args.seen)
if not item then
  -- A reported message may have left its board by now.
  if not (args.removed and Targets.close_case(args.kind, args.id)) then refuse('no_such_' .. args.kind) end
  return SectionLog.write(section, moderator, 'upheld_' .. args.kind, {}, args.reason)
end

local is_changed
if (section or item.federatedId) and ((item.removed == '1') ~= args.removed or Users.is_staff(moderator)) then
  Targets.note_decider(moderator, args.kind, item, 'removedBy', not args.removed)
end
if args.kind == 'message' then
  is_changed = Removal.set_message_removed(item, args.removed)
else
  is_changed = Removal.set_item_removed(item, args.removed, args.keep_comments)
end
if is_changed then
  local event = (args.removed and 'removed_' or 'restored_') .. args.kind
  local entry = SectionLog.write(section, moderator, event, {id = item.id}, args.reason, item.userId)
  local write = ({post = Posts.write, comment = Comments.write})[args.kind]
  if write then write(item, {removalReason = args.removed and args.reason or '', removalEntry = args.removed and entry or ''}) end
  local waits = not args.removed and Visibility.is_held(item)
  Conversations.tell_of_action(moderator, item.userId,
    {event = waits and 'held_again' or event, item = args.kind .. ' ' .. item.id,
     reason = args.reason, explanation = args.explanation, undoes = not args.removed})
end
if args.removed then Weight.settle(args.kind, item.id, true) end
return is_changed
