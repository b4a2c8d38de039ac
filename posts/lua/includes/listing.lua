-- The lists that a post is in, and its claim to its link.
local Stats = require('core/tally')
local Orders = require('posts/lists/orders')
local Ranking = require('posts/ranking')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')

local Listing = {}

-- By its tag, or by a title such as "Ask: ..." or "Show HN: ...". "Show notes: ..." is a plain story.
function Listing.is_marked(post, word)
  local start, rest = string.match(post.title, '^(%a+)(.*)')
  local has_title = start and string.lower(start) == word and (string.find(rest, '^:') or string.find(rest, '^ %u%w*:'))
  return has_title or string.find(' ' .. post.tags .. ' ', ' ' .. word .. ' ', 1, true)
end

function Listing.lists_of(post)
  local lists = {Visibility.is_listed(post) and Sections.of(post) and keys.section_latest(post.section) or nil}
  if not Visibility.is_public(post) then return lists end
  lists[#lists + 1] = keys.user_posts(post.userId)
  lists[#lists + 1] = post.domain ~= '' and keys.domain_posts(post.domain) or nil
  if Visibility.is_merged(post) then return lists end
  lists[#lists + 1] = keys.latest()
  if post.kind == 'news' or post.kind == 'poll' then lists[#lists + 1] = keys.kind_posts(post.kind) end
  if post.canonical ~= '' then lists[#lists + 1] = keys.link_posts(post.canonical) end
  for canonical in string.gmatch(post.mergedLinks or '', '[^ ]+') do lists[#lists + 1] = keys.link_posts(canonical) end
  for tag in string.gmatch(post.tags, '[^ ]+') do lists[#lists + 1] = keys.tag_posts(tag) end
  for _, word in ipairs({'ask', 'show'}) do lists[#lists + 1] = Listing.is_marked(post, word) and keys.kind_posts(word) or nil end
  for user_id in string.gmatch(post.credited or '', '%d+') do lists[#lists + 1] = keys.credited(user_id) end
  return lists
end

function Listing.queue_of(post)
  local waits = (post.state == 'draft' or post.state == 'candidate') and not Visibility.is_gone(post)
  return waits and keys.queue(post.kind, post.state)
end

function Listing.is_scheduled(post) return post.state == 'scheduled' and not Visibility.is_gone(post) end

local function count_tags(post)
  for tag in string.gmatch(post.tags, '[^ ]+') do
    local count = call('ZCARD', keys.tag_posts(tag))
    if count > 0 then call('ZADD', keys.tag_counts(), count, tag) else call('ZREM', keys.tag_counts(), tag) end
  end
end

-- For how long nobody else can submit its link. One that is held has that claim too.
function Listing.url_seconds_left(post, present)
  if post.canonical == '' or Visibility.is_restricted(post) or not (Visibility.is_listed(post) or Visibility.is_held(post)) then return 0 end
  return math.ceil((post.publishedTime or post.createdTime) + settings.DUPLICATE_WINDOW - (present or now))
end

local function is_in_sight(id, user_id) return Sections.admits(Posts.section_of(id), user_id) end

local function restricted_holder(canonical, own_id, user_id)
  for _, id in ipairs(call('SMEMBERS', keys.restricted_links(canonical))) do
    local other = Posts.read(id)
    local is_recent = Visibility.is_listed(other) and now < other.publishedTime + settings.DUPLICATE_WINDOW
    if id ~= own_id and is_recent and other.canonical == canonical and is_in_sight(id, user_id) then return id end
  end
end

-- The id of another post that has a claim to this link, in a section that its submitter may enter.
function Listing.holder_of(canonical, own_id)
  if canonical == '' then return nil end
  local holder, submitter = call('GET', keys.post_by_url(canonical)), own_id and call('HGET', keys.post(own_id), 'userId') or args.actor
  if not holder or holder == own_id then -- it may be the link of a duplicate that was merged
    local recent = call('ZRANGE', keys.link_posts(canonical), now - settings.DUPLICATE_WINDOW, '+inf', 'BYSCORE', 'LIMIT', 0, 1)[1]
    holder = recent and (holder or call('HGET', keys.post(recent), 'canonical') ~= canonical) and recent
  end
  return holder and holder ~= own_id and is_in_sight(holder, submitter) and holder or restricted_holder(canonical, own_id, submitter)
end

-- Which post has it is told only to someone who may see that post.
function Listing.refuse_duplicate(canonical, own_id)
  local holder = Posts.read(Listing.holder_of(canonical, own_id) or 0)
  if not (holder and is_in_sight(holder.id, args.actor)) then return end
  if Visibility.is_shown(holder) or holder.userId == tostring(args.actor) then refuse('duplicate_url', {post_id = tonumber(holder.id)}) end
  refuse('held_link')
end

function Listing.refuse_removed_link(canonical, own_id)
  local holder = canonical ~= '' and call('GET', keys.removed_link(canonical))
  if holder and holder ~= own_id and is_in_sight(holder, args.actor) then
    local ends = now + call('TTL', keys.removed_link(canonical))
    refuse('removed_link', {ends = ends})
  end
end

-- Before an edit that may change the link.
function Listing.check_new_link(post, changes)
  if not changes.url then return end
  if changes.canonical ~= post.canonical then
    Listing.refuse_duplicate(changes.canonical, post.id)
    Listing.refuse_removed_link(changes.canonical, post.id)
  end
  changes.kind = changes.url == '' and 'diary' or 'link'
end

local function nth_latest(n) return call('ZREVRANGE', keys.latest(), n - 1, n - 1)[1] end

local function claim_restricted_link(post, present)
  if post.canonical == '' or present >= post.publishedTime + settings.DUPLICATE_WINDOW then return end
  call('SADD', keys.restricted_links(post.canonical), post.id)
  call('EXPIRE', keys.restricted_links(post.canonical), settings.DUPLICATE_WINDOW)
end

function Listing.add(post, present)
  if Listing.queue_of(post) then call('ZADD', Listing.queue_of(post), post.stateTime, post.id) end
  local seconds, unlisted = Listing.url_seconds_left(post, present), keys.user_unlisted(post.userId)
  if seconds > 0 then call('SET', keys.post_by_url(post.canonical), post.id, 'NX', 'EX', seconds) end
  if Visibility.is_public(post) then call('ZREM', unlisted, post.id) else call('ZADD', unlisted, post.id, post.id) end
  for _, list in ipairs(Listing.lists_of(post)) do call('ZADD', list, post.publishedTime, post.id) end
  if Listing.is_scheduled(post) then call('ZADD', keys.scheduled(), post.publishAt, post.id) end
  if not Visibility.is_listed(post) then return end
  Orders.update_active(post.id)
  Orders.update_best(post, present or now)
  if Visibility.is_restricted(post) then return claim_restricted_link(post, present or now) end
  Stats.count('posts', post.publishedTime, 1)
  count_tags(post)
  if Ranking.belongs_in_top(post.id) then
    Ranking.enter_top(post)
    local pushed_out = nth_latest(settings.TOP_SIZE + 1)
    if pushed_out then Ranking.leave_top(pushed_out) end
  end
end

-- Two posts have one link if the first was away when the second came. When one lets go, the other has the claim.
function Listing.pass_on_link(canonical)
  if canonical == '' or exists(keys.post_by_url(canonical)) then return end
  for _, id in ipairs(call('ZRANGE', keys.link_posts(canonical), '+inf', now - settings.DUPLICATE_WINDOW, 'BYSCORE', 'REV', 'LIMIT', 0, 5)) do
    local other = Posts.read(id)
    local seconds = other.canonical == canonical and Listing.url_seconds_left(other, real_now) or 0
    if seconds > 0 then return call('SET', keys.post_by_url(canonical), id, 'EX', seconds) end
  end
end

function Listing.remove(post)
  if Listing.queue_of(post) then call('ZREM', Listing.queue_of(post), post.id) end
  local url_key = keys.post_by_url(post.canonical)
  if call('GET', url_key) == post.id then call('DEL', url_key) end
  for _, list in ipairs(Listing.lists_of(post)) do call('ZREM', list, post.id) end
  if post.state == 'scheduled' then call('ZREM', keys.scheduled(), post.id) end
  if not Visibility.is_listed(post) then return end
  Orders.remove(post.id)
  if Visibility.is_restricted(post) then return call('SREM', keys.restricted_links(post.canonical), post.id) end
  Stats.count('posts', post.publishedTime, -1)
  count_tags(post)
  local let_in = Ranking.leave_top(post.id) and nth_latest(settings.TOP_SIZE)
  if let_in then Ranking.enter_top(Posts.read(let_in)) end
end

return Listing
