--include core/paging

local function is_older(a, b) return a.time < b.time or (a.time == b.time and a.id < b.id) end

local function head_of(list, position)
  local entry = entries_from(list, position, 1)[1]
  if entry then entry.time, entry.list, entry.position = tonumber(entry.score), list, position end
  return entry
end

-- Merges the authors' own lists. It reads one entry per author, and one more per post it gives.
local function merge_timeline(reader_id, cursor, count)
  local authors, heads, merged = call('ZRANGE', keys.following(reader_id), 0, -1), {}, {}
  authors[#authors + 1] = reader_id
  for _, author in ipairs(authors) do
    local list = keys.user_posts(author)
    heads[#heads + 1] = head_of(list, position_after(list, cursor))
  end
  table.sort(heads, is_older)

  while #heads > 0 and #merged < count do
    local newest = table.remove(heads)
    merged[#merged + 1] = newest
    local successor = head_of(newest.list, newest.position + 1)
    if successor then
      local low, high = 1, #heads + 1
      while low < high do
        local middle = math.floor((low + high) / 2)
        if is_older(heads[middle], successor) then low = middle + 1 else high = middle end
      end
      table.insert(heads, low, successor)
    end
  end
  return merged
end
