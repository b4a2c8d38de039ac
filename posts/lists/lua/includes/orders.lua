-- The orders of Active and Best, which change with each comment and vote.
local Orders = {}

Orders.PERIODS = constant('posts.lists.queries.PERIODS')

function Orders.newest_comment_time(post_id)
  return call('ZREVRANGE', keys.post_comments(post_id), 0, 0, 'WITHSCORES')[2]
end

function Orders.update_active(post_id)
  local time = call('ZSCORE', keys.latest(), post_id) and Orders.newest_comment_time(post_id)
  if time then call('ZADD', keys.active(), time, post_id) else call('ZREM', keys.active(), post_id) end
end

-- For a listed post.
function Orders.update_best(post, present)
  for period, seconds in pairs(Orders.PERIODS) do
    if present - post.publishedTime < seconds then call('ZADD', keys.best(period), post.score, post.id) end
  end
end

function Orders.remove(post_id)
  call('ZREM', keys.active(), post_id)
  for period in pairs(Orders.PERIODS) do call('ZREM', keys.best(period), post_id) end
end

return Orders
