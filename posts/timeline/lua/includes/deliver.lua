-- Adds a post to a timeline that is cached. An unbuilt one stays unbuilt: holding a single post,
-- it would pass for complete. Entries leave only by trimming, which keeps "not full" meaning
-- "complete"; readers skip the deleted.
local function deliver_to_timeline(reader_id, post)
  local key = keys.timeline(reader_id)
  if exists(key) then
    call('ZADD', key, post.publishedTime, post.id)
    call('ZREMRANGEBYRANK', key, 0, -settings.TIMELINE_SIZE - 1)
    return
  end
  local lifetime = call('PTTL', keys.empty_timeline(reader_id))
  if lifetime > 0 then
    call('ZADD', key, post.publishedTime, post.id)
    call('PEXPIRE', key, lifetime)
    call('DEL', keys.empty_timeline(reader_id))
  end
end
