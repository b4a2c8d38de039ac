#!lua
-- Hides one post from a user's lists. args: actor, post
local Users = require('accounts/actor')

local key, hidden = keys.mutes(Users.acting().id), {}
call('SADD', key, 'post:' .. args.post)
for _, mute in ipairs(call('SMEMBERS', key)) do
  local id = tonumber(string.match(mute, '^post:(%d+)$'))
  if id ~= args.post then hidden[#hidden + 1] = id end
end
if #hidden >= settings.MAX_HIDDEN then call('SREM', key, 'post:' .. math.min(unpack(hidden))) end
