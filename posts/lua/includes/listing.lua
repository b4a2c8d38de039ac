-- The lists that a post is in while it is published, and neither deleted nor removed.
local Stats = require('core/tally')
local Ranking = require('posts/ranking')
local Orders = require('posts/lists/orders')
local Posts = require('posts/record')

local Listing = {}

function Listing.lists_of(post)
  local lists = {keys.latest(), keys.user_posts(post.userId)}
  if post.kind == 'news' or post.kind == 'poll' then lists[#lists + 1] = keys.kind_posts(post.kind) end
  if post.domain ~= '' then lists[#lists + 1] = keys.domain_posts(post.domain) end
  if post.canonical ~= '' then lists[#lists + 1] = keys.link_posts(post.canonical) end
  for canonical in string.gmatch(post.mergedLinks or '', '[^ ]+') do lists[#lists + 1] = keys.link_posts(canonical) end
  for tag in string.gmatch(post.tags, '[^ ]+') do lists[#lists + 1] = keys.tag_posts(tag) end
  for user_id in string.gmatch(post.credited or '', '%d+') do lists[#lists + 1] = keys.credited(user_id) end
  return lists
end

function Listing.queue_of(post)
  local waits = (post.state == 'draft' or post.state == 'candidate') and not Posts.is_gone(post)
  return waits and keys.queue(post.kind, post.state)
end

local function count_tags(post)
  for tag in string.gmatch(post.tags, '[^ ]+') do
    local count = call('ZCARD', keys.tag_posts(tag))
    if count > 0 then call('ZADD', keys.tag_counts(), count, tag) else call('ZREM', keys.tag_counts(), tag) end
  end
end

function Listing.url_seconds_left(post, present)
  return post.canonical == '' and 0 or math.ceil(post.publishedTime + settings.DUPLICATE_WINDOW - (present or now))
end

function Listing.refuse_duplicate(canonical, own_id)
  local holder = canonical ~= '' and call('GET', keys.post_by_url(canonical))
  if not holder and canonical ~= '' then -- it may be the link of a duplicate that was merged
    local recent = call('ZRANGE', keys.link_posts(canonical), now - settings.DUPLICATE_WINDOW, '+inf', 'BYSCORE', 'LIMIT', 0, 1)[1]
    holder = recent and call('HGET', keys.post(recent), 'canonical') ~= canonical and recent
  end
  if holder and holder ~= own_id then refuse('duplicate_url', {post_id = tonumber(holder)}) end
end

function Listing.refuse_removed_link(canonical, own_id)
  local holder = canonical ~= '' and call('GET', keys.removed_link(canonical))
  if holder and holder ~= own_id then
    local ends = now + call('TTL', keys.removed_link(canonical))
    refuse('removed_link', {ends = ends})
  end
end

local function nth_latest(n) return call('ZREVRANGE', keys.latest(), n - 1, n - 1)[1] end

function Listing.add(post, present)
  if Listing.queue_of(post) then call('ZADD', Listing.queue_of(post), post.stateTime, post.id) end
  if not Posts.is_listed(post) then return call('ZADD', keys.user_unlisted(post.userId), post.id, post.id) end
  call('ZREM', keys.user_unlisted(post.userId), post.id)
  Stats.count('posts', post.publishedTime, 1)
  for _, list in ipairs(Listing.lists_of(post)) do call('ZADD', list, post.publishedTime, post.id) end
  count_tags(post)
  Orders.update_active(post.id)
  Orders.update_best(post, present or now)
  if Ranking.belongs_in_top(post.id) then
    Ranking.enter_top(post)
    local pushed_out = nth_latest(settings.TOP_SIZE + 1)
    if pushed_out then Ranking.leave_top(pushed_out) end
  end
  local seconds = Listing.url_seconds_left(post, present)
  if seconds > 0 then call('SET', keys.post_by_url(post.canonical), post.id, 'NX', 'EX', seconds) end
end

function Listing.remove(post)
  if Listing.queue_of(post) then call('ZREM', Listing.queue_of(post), post.id) end
  if not Posts.is_listed(post) then return end
  Stats.count('posts', post.publishedTime, -1)
  for _, list in ipairs(Listing.lists_of(post)) do call('ZREM', list, post.id) end
  count_tags(post)
  Orders.remove(post.id)
  local let_in = Ranking.leave_top(post.id) and nth_latest(settings.TOP_SIZE)
  if let_in then Ranking.enter_top(Posts.read(let_in)) end
  local url_key = keys.post_by_url(post.canonical)
  if call('GET', url_key) == post.id then call('DEL', url_key) end
end

return Listing
