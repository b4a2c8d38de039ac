#!lua flags=allow-oom
local Fsck = require('core/fsck')

local members = Fsck.members

function members.dashboard(post_id, _, user_id)
  if not exists(keys.post(post_id)) then Fsck.expect_member(keys.dashboard(user_id), post_id, false) end
end

return Fsck.run()
