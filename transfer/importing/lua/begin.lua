#!lua
-- An empty site sets an export's ids aside, so that every address stays the same. So does one that has had
-- nothing but earlier exports of that site. Tells whether it has. args: source, last_ids, members_only, sign_up, dry
local Push = require('core/push')

local index = keys.imported_items(args.source)
local counters = {members = keys.last_user_id(), items = keys.last_item_id(), messages = keys.last_private_id(), sections = keys.last_section_id()}

if args.members_only and not args.dry then
  call('HSET', keys.site_settings(), 'access', 'members')
  call('SET', keys.site_version(), VERSION)
  Push.recheck()
end
if args.sign_up ~= 'open' and not args.dry and (call('HGET', keys.site_settings(), 'sign_up') or 'open') == 'open' then
  call('HSET', keys.site_settings(), 'sign_up', args.sign_up)
  call('SET', keys.site_version(), VERSION)
end
if not args.last_ids.members then return false end
local needs_more, is_untouched = call('HEXISTS', index, 'reserved members') == 0, true
for range, counter in pairs(counters) do
  local reserved = tonumber(call('HGET', index, 'reserved ' .. range) or 0)
  needs_more = needs_more or (args.last_ids[range] or 0) > reserved
  is_untouched = is_untouched and tonumber(call('GET', counter) or 0) == reserved
end
if not needs_more then return true end
for range, counter in pairs(is_untouched and not args.dry and counters or {}) do
  local last = math.max(args.last_ids[range] or 0, call('GET', counter) or 0)
  call('HSET', index, 'reserved ' .. range, last)
  call('SET', counter, last)
end
return is_untouched
