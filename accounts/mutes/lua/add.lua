#!lua
-- Mutes some things. args: actor, mutes. Refuses: too_many_mutes.
local Events = require('core/events')
local Users = require('accounts/actor')

local user = Users.acting()
local key = keys.mutes(user.id)
local total = 0
for _, mute in ipairs(call('SMEMBERS', key)) do
  if not string.find(mute, '^post:') then total = total + 1 end -- hidden posts have a limit of their own
end
for _, mute in ipairs(args.mutes) do
  if mute == 'user:' .. string.lower(user.username) then refuse('mute_self') end
  if call('SISMEMBER', key, mute) == 0 then
    total = total + 1
    if total > settings.MAX_MUTES then refuse('too_many_mutes', {limit = settings.MAX_MUTES}) end
  end
end
call('SADD', key, unpack(args.mutes))
Events.tell_listeners('Muted', {user_id = user.id})
