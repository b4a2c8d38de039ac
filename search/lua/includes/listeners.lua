local Changes = require('search/changes')

local On = {}

local function note(change)
  local item, fields = change.item, change.fields
  if fields.deleted == '1' and fields.text == '' then Changes.note('erased', item.id) end
  Changes.note(change.before and not item.postId and 'thread' or 'item', item.id)
end

function On.ItemPublished(change) note(change) end
function On.ItemChanged(change) note(change) end
function On.ItemWithdrawn(change) note(change) end
function On.Voted(vote) Changes.note('item', vote.item.id) end

return On
