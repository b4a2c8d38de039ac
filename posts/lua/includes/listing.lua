-- The lists that a post is in while it is published, and neither deleted nor removed.
--include core/tally
--include posts/ranking

local function lists_of(post)
  local lists = {keys.latest(), keys.user_posts(post.userId)}
  if post.kind == 'news' or post.kind == 'poll' then lists[#lists + 1] = keys.kind_posts(post.kind) end
  if post.domain ~= '' then lists[#lists + 1] = keys.domain_posts(post.domain) end
  if post.canonical ~= '' then lists[#lists + 1] = keys.link_posts(post.canonical) end
  for tag in string.gmatch(post.tags, '[^ ]+') do lists[#lists + 1] = keys.tag_posts(tag) end
  return lists
end

local function queue_of(post)
  local waits = (post.state == 'draft' or post.state == 'candidate') and not is_gone(post)
  return waits and keys.queue(post.kind, post.state)
end

local function count_tags(post)
  for tag in string.gmatch(post.tags, '[^ ]+') do
    local count = call('ZCARD', keys.tag_posts(tag))
    if count > 0 then call('ZADD', keys.tag_counts(), count, tag) else call('ZREM', keys.tag_counts(), tag) end
  end
end

local function url_seconds_left(post)
  local present = args.quiet and redis_time[1] or now -- in bulk, `now` is the post's own time
  return post.canonical == '' and 0 or math.ceil(post.publishedTime + settings.DUPLICATE_WINDOW - present)
end

local function refuse_duplicate(canonical, own_id)
  local holder = canonical ~= '' and call('GET', keys.post_by_url(canonical))
  if holder and holder ~= own_id then
    conflict('duplicate_url', 'This link was posted recently. Join the discussion there.', {post_id = tonumber(holder)})
  end
end

local function refuse_removed_link(canonical, own_id)
  local holder = canonical ~= '' and call('GET', keys.removed_link(canonical))
  if holder and holder ~= own_id then
    local ends = now + call('TTL', keys.removed_link(canonical))
    forbid('removed_link', "Moderators removed a post with this link, so it can't be submitted again until {ends}.", {ends = ends})
  end
end

local function nth_latest(n) return call('ZREVRANGE', keys.latest(), n - 1, n - 1)[1] end

local function list_post(post)
  if queue_of(post) then call('ZADD', queue_of(post), post.stateTime, post.id) end
  if not is_listed(post) then return call('ZADD', keys.user_unlisted(post.userId), post.id, post.id) end
  call('ZREM', keys.user_unlisted(post.userId), post.id)
  tally('posts', post.publishedTime, 1)
  for _, list in ipairs(lists_of(post)) do call('ZADD', list, post.publishedTime, post.id) end
  count_tags(post)
  if belongs_in_top(post.id) then
    enter_top(post)
    local pushed_out = nth_latest(settings.TOP_SIZE + 1)
    if pushed_out then leave_top(pushed_out) end
  end
  local seconds = url_seconds_left(post)
  if seconds > 0 then call('SET', keys.post_by_url(post.canonical), post.id, 'NX', 'EX', seconds) end
end

local function unlist_post(post)
  if queue_of(post) then call('ZREM', queue_of(post), post.id) end
  if not is_listed(post) then return end
  tally('posts', post.publishedTime, -1)
  for _, list in ipairs(lists_of(post)) do call('ZREM', list, post.id) end
  count_tags(post)
  local let_in = leave_top(post.id) and nth_latest(settings.TOP_SIZE)
  if let_in then enter_top(read_post(let_in)) end
  local url_key = keys.post_by_url(post.canonical)
  if call('GET', url_key) == post.id then call('DEL', url_key) end
end
