--include core/events

-- Lets the proxy serve an image, and notes where it is used. True if it is new.
local function register_image(uri, path)
  call('ZADD', keys.image_uses(uri), NOW, path)
  call('ZREMRANGEBYRANK', keys.image_uses(uri), 0, -21)
  if call('HSETNX', keys.image(uri), 'created_at', math.floor(now)) == 0 then return false end
  call('LPUSH', keys.latest_images(), uri)
  call('LTRIM', keys.latest_images(), 0, 99)
  return true
end

local function register_images(writing, path)
  for _, uri in ipairs(writing.images or {}) do
    -- What is loaded in bulk is fetched only when someone looks at it.
    if register_image(uri, path) and not args.quiet then emit('ImageWanted', {uri = uri}) end
  end
end
