local Events = require('core/events')

local Images = {}

-- Lets the proxy serve an image, and notes where it is used. True if it is new.
function Images.register(uri, path)
  call('ZADD', keys.image_uses(uri), NOW, path)
  -- Who sees an upload goes by its first uses, so later ones must not push those out.
  local is_upload = string.sub(uri, 1, 1) == '/'
  call('ZREMRANGEBYRANK', keys.image_uses(uri), is_upload and 100 or 0, is_upload and -1 or -21)
  if call('HSETNX', keys.image(uri), 'created_at', math.floor(now)) == 0 then return false end
  call('LPUSH', keys.latest_images(), uri)
  call('LTRIM', keys.latest_images(), 0, 99)
  return true
end

-- Those that are new are fetched straight away.
function Images.register_all(writing, path)
  for _, uri in ipairs(writing.images or {}) do
    if Images.register(uri, path) then Events.emit('ImageWanted', {uri = uri}) end
  end
end

-- For bulk loading: each is fetched only when someone looks at it.
function Images.register_all_lazily(writing, path)
  for _, uri in ipairs(writing.images or {}) do Images.register(uri, path) end
end

return Images
