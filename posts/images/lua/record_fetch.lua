#!lua
-- Records how a fetch went. args: uri, and failure or else updated (an HTTP date) with copy? (none after a 304).
-- Gives {uri, checksum} of the files to delete.
local ImageBlocks = require('posts/images/blocks')
local ImageCopies = require('posts/images/copies')

local uri, copy, obsolete = args.uri, args.copy, {}
call('DEL', keys.image_requested(uri))
if call('HGET', keys.image(uri), 'status') == 'Blocked' then return {copy and {uri, copy.checksum}} end
if copy and call('HEXISTS', keys.blocked_checksums(), copy.checksum) == 1 then
  local earlier = ImageBlocks.block_address(uri)
  call('HSET', keys.image(uri), 'blockedChecksum', copy.checksum)
  return {{uri, copy.checksum}, earlier and {uri, earlier}}
end

if copy then
  local earlier = ImageCopies.drop(uri)
  if earlier and earlier ~= copy.checksum then obsolete[1] = {uri, earlier} end
  write_hash(keys.image(uri), copy)
  call('INCRBY', keys.image_cache_size(), copy.size)
end
if args.failure then call('SET', keys.image_failure(uri), args.failure, 'EX', settings.IMAGE_RETRY_AFTER) end
if call('HEXISTS', keys.image(uri), 'checksum') == 1 then
  -- Only an image that someone looks at is fetched again, so this orders them by use.
  call('ZADD', keys.cached_images(), NOW, uri)
  if args.updated then call('SET', keys.image_updated(uri), args.updated, 'EX', settings.IMAGE_FRESHNESS) end
end

while tonumber(call('GET', keys.image_cache_size()) or 0) > settings.IMAGE_CACHE_SIZE and #obsolete < 500 do
  local oldest = call('ZRANGE', keys.cached_images(), 0, 0)[1]
  if not oldest then break end
  obsolete[#obsolete + 1] = {oldest, ImageCopies.drop(oldest) or ''}
end
return obsolete
