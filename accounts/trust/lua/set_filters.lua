#!lua flags=allow-oom
-- args: actor, lists. The log doesn't say what is in them.
local Log = require('core/audit')
local Users = require('accounts/actor')

local admin, changed = Users.acting(), false
for name, lines in pairs(args.lists) do
  changed = changed or (call('HGET', keys.filters(), name) or '') ~= lines
  call('HSET', keys.filters(), name, lines)
end
if changed then Log.write(admin, 'changed_filters', {}) end
