#!lua flags=allow-oom
local Fsck = require('core/fsck')

local function check(user_id)
  local answer, turned_down, time = unpack(call('HMGET', keys.user(user_id), 'application', 'turnedDown', 'createdTime'))
  Fsck.expect_entry(keys.applications(), user_id, answer and not turned_down and time)
end

function Fsck.records.user(user_id) check(user_id) end
function Fsck.members.applications(user_id) if not exists(keys.user(user_id)) then check(user_id) end end

return Fsck.run()
