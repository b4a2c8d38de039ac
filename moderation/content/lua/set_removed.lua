#!lua flags=allow-oom
-- Removes or restores a post, comment or message, and closes its reports. args: actor, kind, id, removed, reason
local Log = require('core/audit')
local Users = require('accounts/actor')
local Removal = require('moderation/content/removal')
local Targets = require('moderation/targets')

local moderator, item = Users.acting(), Targets.read(args.kind, args.id)
if not item then
  -- A reported message may have left its board by now.
  if not (args.removed and Targets.close_case(args.kind, args.id)) then refuse('no_such_' .. args.kind) end
  return Log.write(moderator, 'upheld_' .. args.kind, {}, args.reason)
end

local change = ({post = Removal.set_post_removed, comment = Removal.set_comment_removed, message = Removal.set_message_removed})[args.kind]
if change(item, args.removed) then
  Log.write(moderator, (args.removed and 'removed_' or 'restored_') .. args.kind, {id = item.id}, args.reason, item.userId)
end
if args.removed then Targets.close_case(args.kind, item.id) end
