#!lua
-- Ranks one batch of the newest posts for a new instant, aside. The last batch puts that ranking
-- in the old one's place, so no reader sees the two mixed. args: start?, count. Gives true if more remain.
local Paging = require('core/paging')
local Ranking = require('posts/ranking')

if args.start then
  call('DEL', keys.next_top(), keys.reranking())
  call('HSET', keys.reranking(), 'instant', NOW)
end
local instant, cursor = unpack(call('HMGET', keys.reranking(), 'instant', 'cursor'))
if not instant then return end -- another worker has finished it

local position = Paging.position_after(keys.latest(), cursor or nil)
local count = math.min(args.count, settings.TOP_SIZE - position)
local batch = count > 0 and Paging.entries_from(keys.latest(), position, count) or {}
for _, entry in ipairs(batch) do
  local score, published, tags, reach = unpack(call('HMGET', keys.post(entry.id), 'score', 'publishedTime', 'tags', 'reach'))
  if score and reach ~= 'aside' then
    local rank = Ranking.rank_at(instant, Ranking.weighted_score({score = score, tags = tags}), published)
    call('HSET', keys.post(entry.id), 'rank', rank)
    call('ZADD', keys.next_top(), rank, entry.id)
  end
end
if #batch == args.count then
  call('HSET', keys.reranking(), 'cursor', batch[#batch].cursor)
  return true
end

call('DEL', keys.top(), keys.reranking())
if exists(keys.next_top()) then call('RENAME', keys.next_top(), keys.top()) end
call('SET', keys.rank_instant(), instant)
