#!lua
-- An empty site sets an export's ids aside, so that every address stays the same. Tells whether it has.
-- args: source, last_ids, dry
local index = keys.imported_items(args.source)
local counters = {members = keys.last_user_id(), items = keys.last_item_id(), messages = keys.last_private_id()}

if call('HEXISTS', index, 'reserved members') == 1 then return true end
if not args.last_ids.members or call('EXISTS', counters.members, counters.items) > 0 then return false end
for range, counter in pairs(args.dry and {} or counters) do
  call('HSET', index, 'reserved ' .. range, args.last_ids[range] or 0)
  call('SET', counter, args.last_ids[range] or 0)
end
return true
