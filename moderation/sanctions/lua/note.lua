#!lua
-- Staff's private note about a user. args: actor, user, text, once?
--include core/audit
--include core/idempotency
--include accounts/actor

local moderator, user = acting_user(), existing_user(args.user)
if already_created() then return end
log_entry(keys.user_history(user.id), moderator, 'noted', '', nil, args.text)
remember_created(user.id)
