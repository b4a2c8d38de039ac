-- A post loses the places of honour that it can no longer be seen in.
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')
local Pins = require('moderation/curation/pins')

local On = {}

function On.ItemChanged(change)
  local post, before = change.item, change.before
  if post.postId or not before or not change.fields.reach then return end
  local is_closed = Visibility.is_restricted(post)
  if is_closed and call('GET', keys.headline()) == post.id then call('DEL', keys.headline()) end
  local was_pinned_there = Sections.of(before) and call('SISMEMBER', keys.section_pins(before.section), post.id) == 1
  if (was_pinned_there and before.section ~= post.section) or (is_closed and call('HEXISTS', keys.pins(), post.id) == 1) then
    Pins.remove(post.id, Sections.of(before))
  end
end

return On
