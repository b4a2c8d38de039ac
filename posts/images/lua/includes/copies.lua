local ImageCopies = {}

-- Forgets an image's cached copy, and gives its checksum, so that the caller can delete the file.
function ImageCopies.drop(uri)
  local copy = call('HMGET', keys.image(uri), 'checksum', 'size')
  if copy[2] then call('DECRBY', keys.image_cache_size(), copy[2]) end
  call('HDEL', keys.image(uri), 'type', 'checksum', 'etag', 'modified', 'size')
  call('ZREM', keys.cached_images(), uri)
  call('DEL', keys.image_updated(uri))
  return copy[1] or nil
end

return ImageCopies
