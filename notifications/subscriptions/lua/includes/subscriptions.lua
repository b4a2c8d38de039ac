-- Merged posts are one thread. Each keeps its own subscribers, so undoing a merge needs nothing moved back.
local Posts = require('posts/record')

local Subscriptions = {}

-- The ids of the posts that share this one's page, the main one first.
function Subscriptions.posts_with(post_id)
  local ids = {Posts.main_id(post_id)}
  for id in string.gmatch(call('HGET', keys.post(ids[1]), 'merged') or '', '%d+') do ids[#ids + 1] = id end
  return ids
end

function Subscriptions.state(user_id, post_id)
  for _, id in ipairs(Subscriptions.posts_with(post_id)) do
    if call('SISMEMBER', keys.silencers(id), user_id) == 1 then return 'silenced' end
    if call('ZSCORE', keys.subscribers(id), user_id) then return 'subscribed' end
  end
  return 'normal'
end

return Subscriptions
