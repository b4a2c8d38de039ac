-- All public comments by time, in a sorted set for each hour. One large set would take six times the room.
local Paging = require('core/paging')

local Latest = {}

function Latest.hour_of(time) return math.floor(time / 3600) end

-- Gives the change in their number.
function Latest.set(id, time, is_in)
  local hour = Latest.hour_of(time)
  local key = keys.latest_comments(hour)
  local change = is_in and call('ZADD', key, time, id) or 0 - call('ZREM', key, id)
  if change > 0 then call('ZADD', keys.comment_hours(), hour, hour) end
  if change < 0 and not exists(key) then call('ZREM', keys.comment_hours(), hour) end
  return change
end

function Latest.entries_after(cursor, count)
  local time = cursor and (tonumber(string.match(cursor, '^(%-?[%d.]+)_%d+$')) or refuse('bad_cursor'))
  local start, entries = time and Latest.hour_of(time), {}
  for _, hour in ipairs(call('ZRANGE', keys.comment_hours(), start or '+inf', '-inf', 'BYSCORE', 'REV', 'LIMIT', 0, count + 1)) do
    local found = Paging.entries_after(keys.latest_comments(hour), tonumber(hour) == start and cursor or nil, count - #entries)
    for _, entry in ipairs(found) do entries[#entries + 1] = entry end
    if #entries == count then break end
  end
  return entries
end

-- The keys of a day's hours that have any.
function Latest.keys_of(day)
  local hours = call('ZRANGE', keys.comment_hours(), day * 24, day * 24 + 23, 'BYSCORE')
  for i, hour in ipairs(hours) do hours[i] = keys.latest_comments(hour) end
  return hours
end

return Latest
