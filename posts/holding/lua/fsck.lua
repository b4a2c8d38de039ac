#!lua flags=allow-oom
local Fsck = require('core/fsck')
local Items = require('posts/items')
local Visibility = require('posts/visibility')

local function check(id)
  local item, post_id = Visibility.read(keys.post(id)) or Visibility.read(keys.comment(id)), Items.get(keys.comment(id), 'postId')
  local waits = item ~= nil and Visibility.is_held(item)
  Fsck.expect_entry(keys.held_items(), id, waits and (call('ZSCORE', keys.held_items(), id) or NOW))
  if post_id and item and item.state then Fsck.expect_entry(keys.held_comments(item.userId), id, waits and post_id) end
end

function Fsck.records.post(id) check(id) end
function Fsck.records.comment(id) check(id) end
function Fsck.members.held_items(id) if not (exists(keys.post(id)) or Items.exists(keys.comment(id))) then check(id) end end

return Fsck.run()
