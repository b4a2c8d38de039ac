-- Newest-first paging of a sorted set. A cursor is "<score>_<member>", and stays good when its
-- member leaves. Equal scores go by member, as strings, just as Redis orders them.
local Paging = {}

function Paging.position_after(key, cursor)
  if not cursor then return 0 end
  local score, member = string.match(cursor, '^(%-?[%d.]+)_(%d+)$')
  if not tonumber(score) then refuse('bad_cursor') end
  local low = call('ZCOUNT', key, '(' .. score, '+inf')
  local high = low + call('ZCOUNT', key, score, score)
  while low < high do
    local middle = math.floor((low + high) / 2)
    if call('ZREVRANGE', key, middle, middle)[1] >= member then low = middle + 1 else high = middle end
  end
  return low
end

function Paging.entries_from(key, position, count)
  local flat, entries = call('ZREVRANGE', key, position, position + count - 1, 'WITHSCORES'), {}
  for i = 1, #flat, 2 do
    entries[#entries + 1] = {id = flat[i], score = flat[i + 1], cursor = flat[i + 1] .. '_' .. flat[i]}
  end
  return entries
end

function Paging.entries_after(key, cursor, count)
  return Paging.entries_from(key, Paging.position_after(key, cursor), count)
end

return Paging
