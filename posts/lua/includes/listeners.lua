-- Tells open pages of what is new, and notes what has changed lately.
local Push = require('core/push')
local Posts = require('posts/record')
local Visibility = require('posts/visibility')

local On = {}

local function note(change)
  if change.quietly then return end
  Posts.note_change(change.item.id)
  if change.item.postId then Posts.note_change(change.item.postId) end
end

function On.ItemPublished(change)
  local item = change.item
  note(change)
  if change.quietly or not change.is_first or Visibility.is_restricted(item) then return end
  Push.send(item.postId and 'post/' .. Posts.main_id(item.postId) or 'posts', item.postId and 'comment' or 'post', {id = tonumber(item.id)})
end

function On.ItemWithdrawn(change) note(change) end

function On.ItemChanged(change)
  local item = change.item
  if item.publishedTime or (item.postId and item.neverShown ~= '1') then note(change) end
end

return On
