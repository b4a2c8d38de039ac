#!lua flags=no-writes
-- Part of a home timeline: from the cache as far as that goes, merged beyond it.
-- args: viewer, cursor?, count
local Paging = require('core/paging')
local Lists = require('posts/lists/describe')
local Sections = require('posts/sections/record')
local Merge = require('posts/timeline/merge')
local Ticks = require('posts/timeline/ticks')

local key = keys.timeline(args.viewer)
local cached, size = call('ZCARD', key), tonumber(call('GET', keys.timeline_size(args.viewer)))
local is_complete = size == 0 or (cached > 0 and cached < (size or 0))

-- Cursors are in seconds, within the cache and beyond it.
local function cached_entries(count)
  local cursor = args.cursor and string.gsub(args.cursor, '^[%d.-]+', function(time) return tonumber(time) and Ticks.of(time) end)
  local entries = Paging.entries_after(key, cursor, count)
  for _, entry in ipairs(entries) do entry.cursor = string.format('%.4f_%s', entry.score / Ticks.A_SECOND, entry.id) end
  return entries
end

return Lists.describe(function(count)
  local entries = cached_entries(count)
  if #entries < count and not is_complete then
    local cursor = #entries > 0 and entries[#entries].cursor or args.cursor
    for _, entry in ipairs(Merge.timeline(args.viewer, cursor, count - #entries)) do entries[#entries + 1] = entry end
  end
  local lists = call('SMEMBERS', keys.followed_tags(args.viewer))
  for i, tag in ipairs(lists) do lists[i] = keys.tag_posts(tag) end
  for _, id in ipairs(call('SMEMBERS', keys.followed_sections(args.viewer))) do
    lists[#lists + 1] = Sections.admits(id, args.viewer) and keys.section_latest(id) or nil
  end
  return Lists.join(entries, lists, count)
end)
