#!lua flags=allow-oom
--include core/fsck

local function check_pending(id)
  expect_member(keys.users_with_pending_karma(), id, exists(keys.pending_karma(id)))
end

function records.pending_karma(id) check_pending(id) end

function members.users_with_pending_karma(id) check_pending(id) end

return run_checks()
