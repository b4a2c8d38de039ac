#!lua
-- Mutes some things. args: actor, mutes. Refuses: too_many_mutes.
--include accounts/actor

local user = acting_user()
local key = keys.mutes(user.id)
local total = call('SCARD', key)
for _, mute in ipairs(args.mutes) do
  if mute == 'user:' .. string.lower(user.username) then invalid('value', "You can't mute yourself.") end
  if call('SISMEMBER', key, mute) == 0 then
    total = total + 1
    if total > settings.MAX_MUTES then conflict('too_many_mutes', 'You can mute at most ' .. settings.MAX_MUTES .. ' things.') end
  end
end
call('SADD', key, unpack(args.mutes))
