#!lua
-- Renews a token and credits the day's first visit. args: token, user. Gives the karma.
local user_key = keys.user(args.user)

call('EXPIRE', keys.token(args.token), settings.TOKEN_LIFETIME)

local today = math.floor(now / 86400)
if tonumber(call('HGET', user_key, 'visitDay') or 0) < today then
  call('HSET', user_key, 'visitDay', today)
  call('HINCRBY', user_key, 'karma', settings.VISIT_KARMA)
end
return call('HGET', user_key, 'karma')
