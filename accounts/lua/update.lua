#!lua
-- Changes a profile. args: actor, email?, avatar?, about? {text, mentions, images}
--include core/images
--include accounts/actor

local user = acting_user()
local key, path = keys.user(user.id), '/users/' .. user.username
if args.about then
  write_hash(key, {about = args.about.text, mentions = args.about.mentions})
  register_images(args.about, path)
end
if args.email == '' then
  call('HDEL', key, 'email')
elseif args.email then
  call('HSET', key, 'email', args.email)
  register_image(args.avatar, path)
end
call('HSET', key, 'modifiedTime', NOW)
return read_hash(key)
