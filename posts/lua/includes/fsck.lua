--include core/fsck

local function expect_post_field(id, field, wanted)
  local before = #problems
  expect_field(keys.post(id), field, wanted)
  if args.repair and #problems > before then call('HSET', keys.post(id), 'version', VERSION) end
end

local function expect_id_issued(id)
  if tonumber(id) > tonumber(call('GET', keys.last_item_id()) or 0) then expect_string(keys.last_item_id(), id) end
end
