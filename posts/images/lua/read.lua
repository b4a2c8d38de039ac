#!lua flags=no-writes
-- Registered images. args: uris, and for_reader? with viewer?, which leaves out those that they may not see
local Users = require('accounts/actor')
local ImageBlocks = require('posts/images/blocks')
local Sight = require('posts/images/sight')

local images, viewer = {}, args.viewer and Users.get(args.viewer)
for _, uri in ipairs(args.uris) do
  local image = read_hash(keys.image(uri))
  local is_shown, uses = true, {}
  if image and args.for_reader then is_shown, uses = Sight.shows(uri, image.owner, viewer) end
  if image and is_shown then
    image.uri, image.failure, image.fresh = uri, call('GET', keys.image_failure(uri)) or '', exists(keys.image_updated(uri))
    image.status = ImageBlocks.blocked_as(uri) and 'Blocked' or nil
    image.uses = {unpack(uses, 1, math.min(#uses, 20))}
    images[#images + 1] = image
  end
end
return images
