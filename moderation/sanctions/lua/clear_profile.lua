#!lua flags=allow-oom
-- Empties a user's about text, and hides their Gravatar. args: actor, user, reason. Refuses: protected.
--include moderation/sanctions/profile
--include moderation/sanctions/sanctions

local moderator = acting_user()
local user = user_under(moderator)
local has_text = (user.about or '') ~= ''
if has_text or (user.email and not user.clearedAvatar) then
  -- For staff alone, in case it is disputed.
  if has_text then log_entry(keys.user_history(user.id), moderator, 'kept the cleared text', '', nil, user.about) end
  clear_profile(user)
  audit_user(moderator, 'cleared the profile of', user)
end
close_case('user', user.id)
