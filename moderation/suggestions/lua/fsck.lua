#!lua flags=allow-oom
local Fsck = require('core/fsck')

local function check(id)
  Fsck.expect_entry(keys.open_suggestions(), id, exists(keys.suggestions(id)) and (call('ZSCORE', keys.open_suggestions(), id) or NOW))
end

function Fsck.records.suggestions(id) check(id) end
function Fsck.members.open_suggestions(id) check(id) end

return Fsck.run()
