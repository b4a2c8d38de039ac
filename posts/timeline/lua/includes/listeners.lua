local Events = require('core/events')
local Timelines = require('posts/timeline/deliver')
local Visibility = require('posts/visibility')

local On = {}

-- `is_announced` if a worker hears of it anyway.
local function deliver(post, change, is_announced)
  if post.postId or not Visibility.is_public(post) then return end
  Timelines.deliver({post.userId}, post) -- its author must not wait for the fan-out
  if not (is_announced or change.in_bulk) and exists(keys.followers(post.userId)) then
    Events.emit('PostImported', {item_id = tonumber(post.id), kind = 'post'})
  end
end

function On.ItemPublished(change) deliver(change.item, change, not change.quietly) end

function On.ItemChanged(change)
  if change.before and Visibility.is_restricted(change.before) then deliver(change.item, change) end
end

return On
