local Fsck = require('core/fsck')

local PostChecks = {}

function PostChecks.expect_post_field(id, field, wanted)
  local before = #Fsck.problems
  Fsck.expect_field(keys.post(id), field, wanted)
  if args.repair and #Fsck.problems > before then call('HSET', keys.post(id), 'version', VERSION) end
end

function PostChecks.expect_id_issued(id)
  if tonumber(id) > tonumber(call('GET', keys.last_item_id()) or 0) then Fsck.expect_string(keys.last_item_id(), id) end
end

return PostChecks
