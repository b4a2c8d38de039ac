-- What reports have hidden, with the draft that was made from it.
local Holding = require('posts/holding/holding')
local Release = require('posts/holding/release')
local Removal = require('moderation/content/removal')

local Hiding = {}

function Hiding.hide(item)
  Release.hide(item, 'reports')
  if item.state == 'held' then Removal.set_draft_removed(item, true) end
end

-- It does nothing to any other item.
function Hiding.undo(item)
  if not (item and item.heldFor == 'reports' and Holding.waits(item)) then return end
  Release.publish(item)
  if item.state then Removal.set_draft_removed(item, false) end
end

return Hiding
