#!lua flags=no-writes
-- Part of a list of posts, highest score first. args: key, also? (a second list, by time too), cursor?, count, viewer?, muting?
local Paging = require('core/paging')
local Lists = require('posts/lists/describe')

return Lists.describe(function(count)
  local entries = Paging.entries_after(args.key, args.cursor, count)
  if not (args.also and exists(args.also)) then return entries end
  for _, entry in ipairs(Paging.entries_after(args.also, args.cursor, count)) do entries[#entries + 1] = entry end
  table.sort(entries, function(a, b) return tonumber(a.score) > tonumber(b.score) or (a.score == b.score and a.id > b.id) end)
  return {unpack(entries, 1, math.min(count, #entries))}
end)
