#!lua
-- Changes a profile. args: actor, email?, about? {text, mentions}
--include accounts/actor

local key = keys.user(acting_user().id)
if args.about then write_hash(key, {about = args.about.text, mentions = args.about.mentions}) end
if args.email == '' then
  call('HDEL', key, 'email')
elseif args.email then
  call('HSET', key, 'email', args.email)
end
call('HSET', key, 'modifiedTime', NOW)
return read_hash(key)
