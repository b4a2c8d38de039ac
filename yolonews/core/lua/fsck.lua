#!lua flags=allow-oom
local Fsck = require('core/fsck')

local records = Fsck.records

function records.push_log()
  local newest = call('XREVRANGE', keys.push_log(), '+', '-', 'COUNT', 1)[1]
  local id = newest and string.match(newest[1], '%d+')
  if id and tonumber(id) > tonumber(call('GET', keys.push_id()) or 0) then Fsck.expect_string(keys.push_id(), id) end
end

return Fsck.run()
