#!lua
-- Changes a profile. args: actor, email?, avatar?, about? {text, mentions, images}
--include core/images
--include core/recent
--include accounts/actor
--include accounts/mail/addresses

local user = acting_user()
local key, path = keys.user(user.id), '/users/' .. user.username
if args.about then
  write_hash(key, {about = args.about.text, mentions = args.about.mentions})
  register_images(args.about, path)
end
if args.email and args.email ~= (user.email or '') then
  forget_email(user)
  if args.email ~= '' then
    call('HSET', key, 'email', args.email)
    register_image(args.avatar, path)
    emit('EmailGiven', {user_id = args.actor})
  end
end
note_change(keys.changed_users(), user.id)
call('HSET', key, 'modifiedTime', NOW)
return read_hash(key)
