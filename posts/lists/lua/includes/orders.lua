-- The orders of Active and Best, which change with each comment and vote.
local Orders = {}

Orders.PERIODS = constant('posts.lists.queries.PERIODS')

function Orders.newest_comment_time(post_id)
  return call('ZREVRANGE', keys.post_comments(post_id), 0, 0, 'WITHSCORES')[2]
end

-- Those of the front page and of the post's section, each with `latest`, `active`, `best(period)`, and whether it `has_post`.
function Orders.of(post_id)
  local section, reach = unpack(call('HMGET', keys.post(post_id), 'section', 'reach'))
  local orders = {{latest = keys.latest(), active = keys.active(), best = keys.best, has_post = (reach or '') == ''}}
  if (section or '') ~= '' then
    local function best(period) return keys.section_best(section, period) end
    orders[2] = {latest = keys.section_latest(section), active = keys.section_active(section), best = best, has_post = true}
  end
  return orders
end

function Orders.update_active(post_id)
  for _, order in ipairs(Orders.of(post_id)) do
    local time = order.has_post and call('ZSCORE', order.latest, post_id) and Orders.newest_comment_time(post_id)
    if time then call('ZADD', order.active, time, post_id) else call('ZREM', order.active, post_id) end
  end
end

-- For a listed post.
function Orders.update_best(post, present)
  for _, order in ipairs(Orders.of(post.id)) do
    for period, seconds in pairs(order.has_post and Orders.PERIODS or {}) do
      if present - post.publishedTime < seconds then call('ZADD', order.best(period), post.score, post.id) end
    end
  end
end

function Orders.remove(post_id)
  for _, order in ipairs(Orders.of(post_id)) do
    call('ZREM', order.active, post_id)
    for period in pairs(Orders.PERIODS) do call('ZREM', order.best(period), post_id) end
  end
end

return Orders
