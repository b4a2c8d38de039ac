local Ticks = require('posts/timeline/ticks')

local Timelines = {}

-- Adds a post to those of the readers' timelines that are cached. No new cache is made here,
-- since one with a single post would be taken for the whole timeline. For the same reason, a deleted
-- post is skipped when reading, and not removed: a cache that isn't full must be complete.
function Timelines.deliver(reader_ids, post)
  local score = Ticks.of(post.publishedTime)
  for _, reader_id in ipairs(reader_ids) do
    local key, size_key = keys.timeline(reader_id), keys.timeline_size(reader_id)
    local size = call('GET', size_key)
    if size == '0' then
      call('ZADD', key, score, post.id)
      call('PEXPIRE', key, call('PTTL', size_key))
      call('SET', size_key, settings.TIMELINE_SIZE, 'KEEPTTL')
    elseif exists(key) then
      call('ZADD', key, score, post.id)
      call('ZREMRANGEBYRANK', key, '0', tostring(-(size or settings.TIMELINE_SIZE) - 1))
    end
  end
end

return Timelines
