#!lua flags=allow-oom
local Fsck = require('core/fsck')

local records, members = Fsck.records, Fsck.members

function records.headline()
  local id = call('GET', keys.headline())
  if id and not exists(keys.post(id)) then Fsck.report(keys.headline(), 'names no post', 'DEL', keys.headline()) end
end

function members.banners(id)
  if call('LPOS', keys.banners(), id) and not exists(keys.banner(id)) then
    Fsck.report(keys.banners(), 'holds the lost banner ' .. id, 'LREM', keys.banners(), 0, id)
  end
end

function records.banner(id)
  if not exists(keys.banner(id)) then return end
  if not call('LPOS', keys.banners(), id) then Fsck.report(keys.banners(), 'lacks ' .. id, 'RPUSH', keys.banners(), id) end
  if tonumber(id) > tonumber(call('GET', keys.last_banner_id()) or 0) then Fsck.expect_string(keys.last_banner_id(), id) end
end

return Fsck.run()
