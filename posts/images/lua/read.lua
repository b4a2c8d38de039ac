#!lua flags=no-writes
-- Registered images. args: uris, with_uses?
local ImageBlocks = require('posts/images/blocks')

local images = {}
for _, uri in ipairs(args.uris) do
  local image = read_hash(keys.image(uri))
  if image then
    image.uri, image.failure, image.fresh = uri, call('GET', keys.image_failure(uri)) or '', exists(keys.image_updated(uri))
    image.status = ImageBlocks.blocked_as(uri) and 'Blocked' or nil
    image.uses = args.with_uses and call('ZREVRANGE', keys.image_uses(uri), 0, -1) or {}
    images[#images + 1] = image
  end
end
return images
