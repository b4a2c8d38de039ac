#!lua flags=allow-oom
local Fsck = require('core/fsck')
local PostChecks = require('posts/fsck')
local Items = require('posts/items')
local Listing = require('posts/listing')
local Ranking = require('posts/ranking')
local Posts = require('posts/record')
local Visibility = require('posts/visibility')

local records, members = Fsck.records, Fsck.members

local function check_rank(post)
  if not (post.score and Visibility.is_listed(post) and post.reach ~= 'aside' and Ranking.belongs_in_top(post.id)) then return end
  local instant = call('GET', keys.rank_instant())
  if not instant then return Fsck.expect_string(keys.rank_instant(), NOW) end
  local rank = Ranking.rank_at(instant, Ranking.weighted_score(post), post.publishedTime)
  Fsck.expect_entry(keys.top(), post.id, rank)
  local next_instant = call('HGET', keys.reranking(), 'instant')
  if not next_instant then
    Fsck.expect_field(keys.post(post.id), 'rank', rank)
  elseif call('ZSCORE', keys.next_top(), post.id) then -- a ranking under way has reached it
    rank = Ranking.rank_at(next_instant, Ranking.weighted_score(post), post.publishedTime)
    Fsck.expect_entry(keys.next_top(), post.id, rank)
    Fsck.expect_field(keys.post(post.id), 'rank', rank)
  end
end

function records.post(id, url, canonical, domain)
  local post = Posts.read(id)
  if not (post and post.userId and post.kind and post.state) then return Fsck.report(keys.post(id), 'is incomplete') end
  PostChecks.expect_id_issued(id)
  -- The link may have been edited since its canonical addresses were computed.
  if call('HGET', keys.post(id), 'url') == url then
    PostChecks.expect_post_field(id, 'canonical', canonical)
    PostChecks.expect_post_field(id, 'domain', domain)
    post = Posts.read(id)
  end
  local up, down = call('ZCARD', keys.post_upvotes(id)), call('ZCARD', keys.post_downvotes(id))
  PostChecks.expect_post_field(id, 'upvotes', up)
  PostChecks.expect_post_field(id, 'downvotes', down)
  PostChecks.expect_post_field(id, 'score', (post.baseScore or 0) + up - down)
  PostChecks.expect_post_field(id, 'commentCount', call('ZCARD', keys.post_comments(id)))
  if Listing.queue_of(post) then Fsck.expect_entry(Listing.queue_of(post), id, post.stateTime) end
  Fsck.expect_entry(keys.user_unlisted(post.userId), id, not Visibility.is_public(post) and id)
  if post.publishAt then Fsck.expect_entry(keys.scheduled(), id, Listing.is_scheduled(post) and post.publishAt) end
  for _, list in ipairs(Listing.lists_of(post)) do Fsck.expect_entry(list, id, post.publishedTime) end
  check_rank(Posts.read(id))
  local seconds, url_key = Listing.url_seconds_left(post), keys.post_by_url(post.canonical)
  local is_due = seconds > 1 and Visibility.is_listed(post) and now < post.publishedTime + Fsck.lifetime('DUPLICATE_WINDOW', settings.DUPLICATE_WINDOW) - 1
  if is_due and not exists(url_key) then Fsck.report(url_key, 'is missing', 'SET', url_key, id, 'EX', seconds) end
end

function records.post_by_url(canonical)
  local key = keys.post_by_url(canonical)
  local id = call('GET', key)
  local post = id and Posts.read(id)
  if id and not (post and not Visibility.is_restricted(post) and (Visibility.is_listed(post) or Visibility.is_held(post)) and post.canonical == canonical) then
    Fsck.report(key, 'leads to a post without this link', 'DEL', key)
  end
end

local function check_listed(list, id)
  local post = Posts.read(id)
  for _, own_list in ipairs(post and Listing.lists_of(post) or {}) do
    if own_list == list then return end
  end
  Fsck.expect_entry(list, id, false)
end

function members.latest(id) check_listed(keys.latest(), id) end

function members.user_posts(id, _, user_id) check_listed(keys.user_posts(user_id), id) end

function members.section_latest(id, _, section) check_listed(keys.section_latest(section), id) end
function members.credited(id, _, user_id) check_listed(keys.credited(user_id), id) end
function members.tag_posts(id, _, tag) check_listed(keys.tag_posts(tag), id) end

function members.domain_posts(id, _, domain) check_listed(keys.domain_posts(domain), id) end

function members.link_posts(id, _, canonical) check_listed(keys.link_posts(canonical), id) end
function members.user_unlisted(id, _, user_id)
  local author = call('HGET', keys.post(id), 'userId') or Items.get(keys.comment(id), 'userId')
  if author ~= user_id then Fsck.expect_entry(keys.user_unlisted(user_id), id, false) end
end
function members.kind_posts(id, _, kind) check_listed(keys.kind_posts(kind), id) end

function members.queue(id, _, kind, state)
  local post = Posts.read(id)
  if not post or Listing.queue_of(post) ~= keys.queue(kind, state) then Fsck.expect_entry(keys.queue(kind, state), id, false) end
end

function members.top(id)
  if not Ranking.belongs_in_top(id) or call('HGET', keys.post(id), 'reach') == 'aside' then Fsck.expect_entry(keys.top(), id, false) end
end

local function check_tag_count(tag)
  local count = call('ZCARD', keys.tag_posts(tag))
  Fsck.expect_entry(keys.tag_counts(), tag, count > 0 and count)
end

function records.tag_posts(tag) check_tag_count(tag) end

function members.tag_counts(tag) check_tag_count(tag) end

return Fsck.run()
