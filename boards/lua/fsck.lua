#!lua flags=allow-oom
local Fsck = require('core/fsck')

local records = Fsck.records

function records.message(id)
  local key = keys.message(id)
  if not exists(key) then return end
  if not call('LPOS', keys.board(call('HGET', key, 'channel') or ''), id) then Fsck.report(key, 'is on no board', 'DEL', key) end
  if tonumber(id) > tonumber(call('GET', keys.last_message_id()) or 0) then Fsck.expect_string(keys.last_message_id(), id) end
end

function records.board(channel)
  local list = keys.board(channel)
  for _, id in ipairs(call('LRANGE', list, 0, -1)) do
    if not exists(keys.message(id)) then Fsck.report(list, 'holds the lost message ' .. id, 'LREM', list, 0, id) end
  end
end

return Fsck.run()
