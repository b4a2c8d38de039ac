#!lua flags=allow-oom
local Fsck = require('core/fsck')
local Paging = require('core/paging')
local Merge = require('posts/timeline/merge')
local Ticks = require('posts/timeline/ticks')

local records = Fsck.records

-- A damaged cache is dropped, and the next read builds it again.
local function check_cache(key, reader_id)
  local size = tonumber(call('GET', keys.timeline_size(reader_id)) or settings.TIMELINE_SIZE)
  local entries = Paging.entries_from(key, 0, size)
  for _, entry in ipairs(entries) do
    local author, published = unpack(call('HMGET', keys.post(entry.id), 'userId', 'publishedTime'))
    if author ~= reader_id and not (author and call('ZSCORE', keys.following(reader_id), author)) then
      return Fsck.report(key, 'holds post ' .. entry.id .. ', whose author is not followed', 'DEL', key)
    end
    if Fsck.differ(entry.score, Ticks.of(published or 0)) then
      return Fsck.report(key, 'has the wrong time for post ' .. entry.id, 'DEL', key)
    end
  end
  -- While events wait, a missing post may just be on its way.
  if call('XLEN', keys.events()) > 0 or not exists(key) then return end
  local oldest = #entries == size and entries[#entries].score / Ticks.A_SECOND or -1
  for _, entry in ipairs(Merge.timeline(reader_id, nil, size)) do
    if entry.time > oldest and not call('ZSCORE', key, entry.id) then
      return Fsck.report(key, 'lacks post ' .. entry.id, 'DEL', key)
    end
  end
end

function records.timeline(reader_id) check_cache(keys.timeline(reader_id), reader_id) end

function records.timeline_size(reader_id)
  local key = keys.timeline_size(reader_id)
  if call('GET', key) == '0' and call('XLEN', keys.events()) == 0 and #Merge.timeline(reader_id, nil, 1) > 0 then
    Fsck.report(key, 'hides posts', 'DEL', key)
  end
end

return Fsck.run()
