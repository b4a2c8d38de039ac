local ImageBlocks = require('posts/images/blocks')

local Profiles = {}

function Profiles.clear(user)
  if user.avatar then ImageBlocks.block_upload(user.avatar) end
  if user.about then call('HSET', keys.user(user.id), 'clearedAbout', redis.sha1hex(user.about)) end
  call('HDEL', keys.user(user.id), 'about', 'mentions', 'avatar')
  if user.email then call('HSET', keys.user(user.id), 'clearedAvatar', 1) end
end

return Profiles
