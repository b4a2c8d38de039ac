#!lua
-- Notes that a token is in use, for the list of devices. args: token, user
local details = call('HGET', keys.user_tokens(args.user), args.token)
if details then
  details = cjson.decode(details)
  details.used = now
  call('HSET', keys.user_tokens(args.user), args.token, cjson.encode(details))
end
