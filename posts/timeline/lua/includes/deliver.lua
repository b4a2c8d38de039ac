local Ticks = require('posts/timeline/ticks')

local Timelines = {}

-- Adds a post to those of the readers' timelines that are cached. No new cache is made here,
-- since one with a single post would be taken for the whole timeline. For the same reason, a deleted
-- post is skipped when reading, and not removed: a cache that isn't full must be complete.
function Timelines.deliver(reader_ids, post)
  local score, last_to_trim = Ticks.of(post.publishedTime), tostring(-settings.TIMELINE_SIZE - 1)
  for _, reader_id in ipairs(reader_ids) do
    local key = keys.timeline(reader_id)
    if exists(key) then
      call('ZADD', key, score, post.id)
      call('ZREMRANGEBYRANK', key, '0', last_to_trim)
    else
      local lifetime = call('PTTL', keys.empty_timeline(reader_id))
      if lifetime > 0 then
        call('ZADD', key, score, post.id)
        call('PEXPIRE', key, lifetime)
        call('DEL', keys.empty_timeline(reader_id))
      end
    end
  end
end

return Timelines
