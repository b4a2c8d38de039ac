#!lua
-- Changes a profile. args: actor, email?, avatar?, approved? (the owner proved who they are), about? {text, mentions, images}
--include core/events
--include core/images
--include core/recent
--include accounts/actor
--include accounts/mail/addresses

local user = acting_user()
local key, path = keys.user(user.id), '/users/' .. user.username
if args.about then
  if args.about.text ~= '' and redis.sha1hex(args.about.text) == user.clearedAbout then
    local detail = 'Moderators removed this text from your profile. The moderation log says why.'
    forbid('cleared_text', detail, {fields = {about = {detail}}})
  end
  write_hash(key, {about = args.about.text, mentions = args.about.mentions})
  register_images(args.about, path)
end
if args.email then
  local email, former, approved = args.email ~= '' and args.email or nil, reset_address(user), args.approved and 1 or nil
  if email == user.email then
    if approved and user.formerEmail then
      set_addresses(user, {email = email, emailConfirmed = user.emailConfirmed, formerEmail = former, emailApproved = 1})
    end
  elseif former and string.lower(former) == string.lower(args.email) then
    set_addresses(user, {email = email, emailConfirmed = 1})
  else
    if approved then tell_owner(user, 'email', email) end
    set_addresses(user, {email = email, formerEmail = former, emailApproved = approved})
    if former and not approved then emit('ApprovalWanted', {user_id = args.actor}) end
    if email then emit('EmailGiven', {user_id = args.actor}) end
  end
  if email then register_image(args.avatar, path) end
end
note_change(keys.changed_users(), user.id)
call('HSET', key, 'modifiedTime', NOW)
return read_hash(key)
