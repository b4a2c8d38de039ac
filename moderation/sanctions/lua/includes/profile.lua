local function clear_profile(user)
  call('HDEL', keys.user(user.id), 'about', 'mentions')
  if user.email then call('HSET', keys.user(user.id), 'clearedAvatar', 1) end
end
