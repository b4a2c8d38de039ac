--include posts/record

local function rank_at(instant, score, published)
  -- A post can be newer than the instant; the floor matters only while beat is down.
  local hours = math.max((instant - published) / 3600, -1)
  return score / (hours + 2) ^ settings.RANK_EXPONENT
end

local function rank_instant()
  call('SET', keys.rank_instant(), NOW, 'NX')
  return call('GET', keys.rank_instant())
end

local function enter_top(post)
  local rank = rank_at(rank_instant(), post.score, post.publishedTime)
  call('HSET', keys.post(post.id), 'rank', rank)
  call('ZADD', keys.top(), rank, post.id)
end

local function belongs_in_top(id)
  local position = call('ZREVRANK', keys.latest(), id)
  return position and position < settings.TOP_SIZE
end
