#!lua flags=allow-oom
--include core/fsck

function members.dashboard(node, _, user_id)
  if not exists(keys.post(node)) then expect_member(keys.dashboard(user_id), node, false) end
end

function members.silencers(user_id, _, node)
  if call('SISMEMBER', keys.silencers(node), user_id) == 1 then expect_entry(keys.subscribers(node), user_id, false) end
end

return run_checks()
