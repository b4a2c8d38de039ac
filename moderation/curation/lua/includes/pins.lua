local Events = require('core/events')
local Posts = require('posts/record')
local Visibility = require('posts/visibility')

local Pins = {LIMIT = constant('moderation.curation.models.MAX_PINS')}

-- `section` is the one that it was in, if it has just been moved.
function Pins.remove(id, section)
  section = section or Posts.section_of(id)
  call('ZREM', keys.pin_ends(), id)
  if call('HDEL', keys.pins(), id) + (section and call('SREM', keys.section_pins(section), id) or 0) == 0 then return false end
  Posts.write({id = id}, {pinned = '0', pinLabel = ''})
  Events.tell_listeners('Pinned', {id = id, is_on = false})
  return true
end

-- `pin` has tag, label, ends? and recurs?. Tells whether there was room, as there always is for one that recurs.
function Pins.add(post, is_in_section, pin)
  local key, others = is_in_section and keys.section_pins(post.section) or keys.pins(), 0
  for _, id in ipairs(call(is_in_section and 'SMEMBERS' or 'HKEYS', key)) do
    if not Visibility.is_listed(Posts.read(id)) then Pins.remove(id) elseif id ~= post.id then others = others + 1 end
  end
  if others >= Pins.LIMIT and not pin.recurs then return false end
  Pins.remove(post.id)
  if is_in_section then call('SADD', key, post.id) else call('HSET', key, post.id, pin.tag) end
  if pin.ends then call('ZADD', keys.pin_ends(), pin.ends, post.id) end
  Posts.write(post, {pinned = '1', pinLabel = pin.label})
  Events.tell_listeners('Pinned', {id = post.id, is_on = true})
  return true
end

return Pins
