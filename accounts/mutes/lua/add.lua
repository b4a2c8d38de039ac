#!lua
-- Mutes something. args: actor, mute. Refuses: too_many_mutes.
--include accounts/actor

local user = acting_user()
if args.mute == 'user:' .. string.lower(user.username) then invalid('value', "You can't mute yourself.") end
local key = keys.mutes(user.id)
if call('SISMEMBER', key, args.mute) == 0 and call('SCARD', key) >= settings.MAX_MUTES then
  conflict('too_many_mutes', 'You can mute at most ' .. settings.MAX_MUTES .. ' things.')
end
call('SADD', key, args.mute)
