local Paging = require('core/paging')

local Merge = {}

local function is_older(a, b) return a.time < b.time or (a.time == b.time and a.id < b.id) end

local function head_of(list, position)
  local entry = Paging.entries_from(list, position, 1)[1]
  if entry then entry.time, entry.list, entry.position = tonumber(entry.score), list, position end
  return entry
end

-- The next entry of each author who can have one among the next `count`, oldest first.
local function first_heads(authors, cursor, count)
  local positions, times, sorted_times, heads = {}, {}, {}, {}
  for i, author in ipairs(authors) do
    local list = keys.user_posts(author)
    positions[i] = cursor and Paging.position_after(list, cursor) or '0'
    times[i] = tonumber(call('ZREVRANGE', list, positions[i], positions[i], 'WITHSCORES')[2]) or false
    sorted_times[#sorted_times + 1] = times[i] or nil
  end
  table.sort(sorted_times)
  local oldest_useful = sorted_times[#sorted_times - count + 1] or -math.huge
  for i, author in ipairs(authors) do
    if times[i] and times[i] >= oldest_useful then heads[#heads + 1] = head_of(keys.user_posts(author), positions[i]) end
  end
  table.sort(heads, is_older)
  return heads
end

-- Merges the authors' own lists. It reads one entry per author, and two more per post it gives.
function Merge.timeline(reader_id, cursor, count)
  local authors, merged = call('ZRANGE', keys.following(reader_id), 0, -1), {}
  authors[#authors + 1] = reader_id
  local heads = first_heads(authors, cursor, count)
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

return Merge
