#!lua
-- Renews a token and credits the day's first visit. args: token, user. Gives the karma.
local user_key, index = keys.user(args.user), keys.user_tokens(args.user)

local details = call('HGET', index, args.token)
if details then
  details = cjson.decode(details)
  details.used = now
  call('HSET', index, args.token, cjson.encode(details))
end
call('EXPIRE', keys.token(args.token), settings.TOKEN_LIFETIME)

local today = math.floor(now / 86400)
if tonumber(call('HGET', user_key, 'visitDay') or 0) < today then
  call('HSET', user_key, 'visitDay', today)
  call('HINCRBY', user_key, 'karma', settings.VISIT_KARMA)
end
return call('HGET', user_key, 'karma')
