#!lua
-- Sets some of a member's preferences. args: actor, fields. An empty one goes back to its default.
local Users = require('accounts/actor')

local key = keys.user(Users.acting().id)
for field, value in pairs(args.fields) do
  if value == '' then call('HDEL', key, field) else call('HSET', key, field, value) end
end
return read_hash(key)
