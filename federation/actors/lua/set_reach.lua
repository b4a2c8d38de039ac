#!lua flags=allow-oom
-- A member's choices about other servers. args: actor, flags (true or false, by field)
local Users = require('accounts/actor')

local user = Users.acting()
for field, is_set in pairs(args.flags) do
  if is_set then call('HSET', keys.user(user.id), field, 1) else call('HDEL', keys.user(user.id), field) end
end
