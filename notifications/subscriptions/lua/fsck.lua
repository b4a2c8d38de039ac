#!lua flags=allow-oom
local Fsck = require('core/fsck')

function Fsck.members.silencers(user_id, _, post_id)
  if call('SISMEMBER', keys.silencers(post_id), user_id) == 1 then Fsck.expect_entry(keys.subscribers(post_id), user_id, false) end
end

return Fsck.run()
