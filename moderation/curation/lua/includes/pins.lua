local Posts = require('posts/record')

local Pins = {}

function Pins.remove(id)
  call('ZREM', keys.pin_ends(), id)
  if call('HDEL', keys.pins(), id) == 0 then return false end
  Posts.write({id = id}, {pinned = '0', pinLabel = ''})
  return true
end

return Pins
