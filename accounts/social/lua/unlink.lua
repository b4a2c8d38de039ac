#!lua
-- args: actor, provider. Refuses: last_way_in.
--include accounts/actor

local user = acting_user()
local index = keys.user_identities(user.id)
local identity = call('HGET', index, args.provider) or missing('linked identity')
if string.sub(user.password, 1, 1) == '!' and call('HLEN', index) == 1 then
  conflict('last_way_in', 'Set a password first, or you could not sign in again.')
end
call('HDEL', index, args.provider)
call('DEL', keys.identity(cjson.decode(identity).digest))
