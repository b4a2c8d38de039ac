#!lua
-- Moves the ranking's instant to now, and ranks the newest posts for it.
--keeps cached pages: the order may lag
--include posts/ranking

local ARGUMENTS_AT_ONCE = 2000 -- `unpack` has a limit

call('MSET', keys.rank_instant(), NOW, keys.top_version(), VERSION)
call('DEL', keys.top())
local ranked = {}
for _, id in ipairs(call('ZREVRANGE', keys.latest(), 0, settings.TOP_SIZE - 1)) do
  local post = call('HMGET', keys.post(id), 'score', 'publishedTime')
  if post[1] then
    local rank = string.format('%.17g', rank_at(now, post[1], post[2]))
    call('HSET', keys.post(id), 'rank', rank)
    ranked[#ranked + 1], ranked[#ranked + 2] = rank, id
  end
end
for first = 1, #ranked, ARGUMENTS_AT_ONCE do
  call('ZADD', keys.top(), unpack(ranked, first, math.min(first + ARGUMENTS_AT_ONCE - 1, #ranked)))
end
