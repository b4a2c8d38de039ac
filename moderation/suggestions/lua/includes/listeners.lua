local Visibility = require('posts/visibility')

local On = {}

local function drop_unless_listed(item)
  if not (item.postId or Visibility.is_listed(item)) and call('ZREM', keys.open_suggestions(), item.id) == 1 then
    call('DEL', keys.suggestions(item.id))
  end
end

function On.ItemWithdrawn(change) drop_unless_listed(change.item) end
function On.ItemChanged(change) drop_unless_listed(change.item) end

return On
