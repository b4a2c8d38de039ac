#!lua flags=allow-oom
local Fsck = require('core/fsck')

local records, members = Fsck.records, Fsck.members

local function check_pending(id)
  Fsck.expect_member(keys.users_with_pending_karma(), id, exists(keys.pending_karma(id)))
end

function records.pending_karma(id) check_pending(id) end

function members.users_with_pending_karma(id) check_pending(id) end

return Fsck.run()
