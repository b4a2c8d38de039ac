#!lua flags=allow-oom
local Fsck = require('core/fsck')
local Holding = require('posts/holding/holding')

local function check(id)
  local key = exists(keys.post(id)) and keys.post(id) or keys.comment(id)
  local state, held, deleted, removed, user_id, post_id = unpack(call('HMGET', key, 'state', 'held', 'deleted', 'removed', 'userId', 'postId'))
  local waits = Holding.waits({state = state, held = held, deleted = deleted, removed = removed})
  Fsck.expect_entry(keys.held_items(), id, waits and (call('ZSCORE', keys.held_items(), id) or NOW))
  if post_id and user_id and held then Fsck.expect_entry(keys.held_comments(user_id), id, waits and post_id) end
end

function Fsck.records.post(id) check(id) end
function Fsck.records.comment(id) check(id) end
function Fsck.members.held_items(id) if not (exists(keys.post(id)) or exists(keys.comment(id))) then check(id) end end

return Fsck.run()
