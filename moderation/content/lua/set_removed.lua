#!lua flags=allow-oom
-- Removes or restores a post, comment or message, and closes its reports. args: actor, kind, id, removed, reason
--include core/audit
--include accounts/actor
--include moderation/targets
--include moderation/content/removal

local moderator, item = acting_user(), read_target(args.kind, args.id)
if not item then
  -- A reported message may have left its board by now.
  if not (args.removed and close_case(args.kind, args.id)) then missing(args.kind) end
  return audit(moderator, 'upheld reports about', 'a ' .. args.kind, nil, args.reason)
end

local change = ({post = set_post_removed, comment = set_comment_removed, message = set_message_removed})[args.kind]
if change(item, args.removed) then
  local path = args.kind ~= 'message' and '/' .. args.kind .. 's/' .. item.id or nil
  audit(moderator, args.removed and 'removed' or 'restored', args.kind .. ' ' .. item.id, path, args.reason, item.userId)
end
if args.removed then close_case(args.kind, item.id) end
