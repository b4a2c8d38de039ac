local Ranking = {}

function Ranking.rank_at(instant, score, published)
  -- A post can be newer than the instant; the floor matters only while beat is down.
  local hours = math.max((instant - published) / 3600, -1)
  return string.format('%.17g', score / (hours + 2) ^ settings.RANK_EXPONENT)
end

-- Each step of a tag's weight doubles or halves it.
function Ranking.weighted_score(post)
  local weight = 0
  for tag in string.gmatch(post.tags or '', '[^ ]+') do weight = weight + (call('HGET', keys.tag_weights(), tag) or 0) end
  return post.score * 2 ^ (tonumber(post.score) < 0 and -weight or weight)
end

local function rank_instant() return call('SET', keys.rank_instant(), NOW, 'NX', 'GET') or NOW end

-- While the next ranking is being made, every change goes into that too.
function Ranking.enter_top(post)
  if post.reach == 'aside' then return end
  local rank = Ranking.rank_at(rank_instant(), Ranking.weighted_score(post), post.publishedTime)
  call('ZADD', keys.top(), rank, post.id)
  local next_instant = call('HGET', keys.reranking(), 'instant')
  if next_instant then
    rank = Ranking.rank_at(next_instant, Ranking.weighted_score(post), post.publishedTime)
    call('ZADD', keys.next_top(), rank, post.id)
  end
  call('HSET', keys.post(post.id), 'rank', rank)
end

function Ranking.leave_top(id)
  call('ZREM', keys.next_top(), id)
  return call('ZREM', keys.top(), id) == 1
end

function Ranking.belongs_in_top(id)
  local position = call('ZREVRANK', keys.latest(), id)
  return position and position < settings.TOP_SIZE
end

return Ranking
