#!lua
-- Moves the ranking's instant to now, and ranks the newest posts for it.
--keeps cached pages: the order may lag
--include posts/ranking

call('SET', keys.rank_instant(), NOW)
call('DEL', keys.top())
for _, id in ipairs(call('ZREVRANGE', keys.latest(), 0, settings.TOP_SIZE - 1)) do
  local post = call('HMGET', keys.post(id), 'score', 'publishedTime')
  if post[1] then
    local rank = rank_at(now, post[1], post[2])
    call('HSET', keys.post(id), 'rank', rank)
    call('ZADD', keys.top(), rank, id)
  end
end
