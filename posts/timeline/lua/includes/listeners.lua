local Events = require('core/events')
local Timelines = require('posts/timeline/deliver')

local On = {}

function On.ItemPublished(change)
  local post = change.item
  if post.postId then return end
  Timelines.deliver({post.userId}, post) -- its author must not wait for the fan-out
  if change.quietly and not change.in_bulk and exists(keys.followers(post.userId)) then
    Events.emit('PostImported', {item_id = tonumber(post.id), kind = 'post'})
  end
end

return On
