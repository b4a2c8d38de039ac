#!lua flags=allow-oom
local Fsck = require('core/fsck')

local function check(user_id)
  local is_wanted = call('HEXISTS', keys.user(user_id), 'digest') == 1
  Fsck.expect_entry(keys.digests_due(), user_id, is_wanted and (call('ZSCORE', keys.digests_due(), user_id) or NOW))
end

function Fsck.records.user(user_id) check(user_id) end
function Fsck.members.digests_due(user_id) if not exists(keys.user(user_id)) then check(user_id) end end

return Fsck.run()
