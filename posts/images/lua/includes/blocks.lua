local ImageCopies = require('posts/images/copies')

local ImageBlocks = {}

-- The address whose block covers this image, if any.
function ImageBlocks.blocked_as(uri)
  local status, fetched, uploaded = unpack(call('HMGET', keys.image(uri), 'status', 'checksum', 'uploadChecksum'))
  local checksum = fetched or uploaded
  if status == 'Blocked' then return uri end
  local twin = checksum and call('HGET', keys.blocked_checksums(), checksum)
  if twin then return twin end
  -- Without a checksum to go by, a block covers the address with any query string.
  local bare = string.match(uri, '^[^?]*')
  local other = call('HMGET', keys.image(bare), 'status', 'blockedChecksum')
  return other[1] == 'Blocked' and not other[2] and bare
end

function ImageBlocks.block_checksum(uri, checksum)
  call('HSET', keys.image(uri), 'blockedChecksum', checksum)
  call('HSET', keys.blocked_checksums(), checksum, uri)
end

-- Gives the checksum of a copy to delete.
function ImageBlocks.block_address(uri)
  call('HSET', keys.image(uri), 'status', 'Blocked')
  call('LPUSH', keys.blocked_images(), uri)
  return ImageCopies.drop(uri)
end

-- With every other upload of the same picture.
function ImageBlocks.block_upload(path)
  local checksum = call('HGET', keys.image(path), 'uploadChecksum')
  if not checksum or ImageBlocks.blocked_as(path) then return end
  ImageBlocks.block_address(path)
  ImageBlocks.block_checksum(path, checksum)
end

return ImageBlocks
