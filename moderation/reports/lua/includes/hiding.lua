-- What reports have hidden, with the draft that was made from it.
local Lifecycle = require('posts/lifecycle')
local Visibility = require('posts/visibility')
local Removal = require('moderation/content/removal')

local Hiding = {}

function Hiding.hide(item)
  if item.kind == 'news' or item.kind == 'poll' then return end -- staff have reviewed those
  Lifecycle.change(item, {state = 'held', heldFor = 'reports'})
  Removal.set_draft_removed(item, true)
end

-- It does nothing to any other item.
function Hiding.undo(item)
  if not (item and item.heldFor == 'reports' and Visibility.is_held(item)) then return end
  Lifecycle.change(item, {state = 'published', approved = '1'})
  Removal.set_draft_removed(item, false)
end

return Hiding
