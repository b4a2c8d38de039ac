#!lua flags=allow-oom
local Fsck = require('core/fsck')

local members = Fsck.members

function members.dashboard(node, _, user_id)
  if not exists(keys.post(node)) then Fsck.expect_member(keys.dashboard(user_id), node, false) end
end

function members.silencers(user_id, _, node)
  if call('SISMEMBER', keys.silencers(node), user_id) == 1 then Fsck.expect_entry(keys.subscribers(node), user_id, false) end
end

return Fsck.run()
