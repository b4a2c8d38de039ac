#!lua flags=allow-oom
-- Empties a user's about text, and hides their Gravatar. args: actor, user, reason.
-- Refuses: admin_protected, moderator_protected.
local Log = require('core/audit')
local Users = require('accounts/actor')
local Profiles = require('moderation/sanctions/profile')
local Sanctions = require('moderation/sanctions/sanctions')
local Targets = require('moderation/targets')
local Conversations = require('notifications/conversations/conversations')

local moderator = Users.acting()
local user = Sanctions.subject_to(moderator, args.user)
local has_text = (user.about or '') ~= ''
if has_text or user.avatar or (user.email and not user.clearedAvatar) then
  -- For staff alone, in case it is disputed.
  if has_text then Log.write_privately(user.id, moderator, 'kept_cleared_text', user.about) end
  Profiles.clear(user)
  Log.write(moderator, 'cleared_profile', {name = user.username}, args.reason, user.id)
  Conversations.tell_of_action(moderator, user.id, {event = 'cleared_profile', reason = args.reason})
end
Targets.close_case('user', user.id)
