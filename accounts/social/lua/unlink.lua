#!lua
-- args: actor, provider. Refuses: last_way_in.
--include accounts/actor
--include accounts/social/link

local user = acting_user()
local index = keys.user_identities(user.id)
if call('HEXISTS', index, args.provider) == 0 then missing('linked identity') end
if string.sub(user.password, 1, 1) == '!' and call('HLEN', index) == 1 then
  conflict('last_way_in', 'Set a password first, or you could not sign in again.')
end
unlink_identity(user, args.provider)
