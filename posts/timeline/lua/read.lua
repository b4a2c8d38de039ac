#!lua flags=no-writes
-- Part of a home timeline: from the cache as far as that goes, merged beyond it.
-- args: viewer, cursor?, count, muting, only_if_built?
--include posts/personal
--include posts/timeline/merge

local key = keys.timeline(args.viewer)
local cached = call('ZCARD', key)
local lifetime = call('TTL', cached > 0 and key or keys.empty_timeline(args.viewer))
-- Renewing the lifetime hourly spares most reads a write.
if args.only_if_built and lifetime < math.max(settings.TIMELINE_LIFETIME - 3600, 0) then return end
local is_complete = lifetime ~= -2 and cached < settings.TIMELINE_SIZE

return describe_list(function(count)
  local entries = entries_after(key, args.cursor, count)
  if #entries < count and not is_complete then
    local cursor = #entries > 0 and entries[#entries].cursor or args.cursor
    for _, entry in ipairs(merge_timeline(args.viewer, cursor, count - #entries)) do entries[#entries + 1] = entry end
  end
  return ids_and_cursors(entries)
end)
