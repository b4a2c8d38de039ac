--include posts/timeline/ticks

-- Adds a post to those of the readers' timelines that are cached. An unbuilt one stays unbuilt:
-- holding a single post, it would pass for complete. Entries leave only by trimming, which keeps
-- "not full" meaning "complete"; readers skip the deleted.
local function deliver_to_timelines(reader_ids, post)
  local score, last_to_trim = ticks(post.publishedTime), tostring(-settings.TIMELINE_SIZE - 1)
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
