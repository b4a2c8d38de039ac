#!lua flags=allow-oom
local Fsck = require('core/fsck')

local records, members = Fsck.records, Fsck.members

local function check_image(uri)
  local image, list = read_hash(keys.image(uri)) or {}, keys.blocked_images()
  Fsck.expect_entry(keys.cached_images(), uri, image.checksum and (call('ZSCORE', keys.cached_images(), uri) or NOW))
  if image.status == 'Blocked' and not call('LPOS', list, uri) then Fsck.report(list, 'lacks ' .. uri, 'RPUSH', list, uri) end
end

function records.image(uri) check_image(uri) end
function members.blocked_checksums(checksum)
  local key = keys.blocked_checksums()
  local uri = call('HGET', key, checksum)
  if uri and call('HGET', keys.image(uri), 'status') ~= 'Blocked' then Fsck.report(key, 'should not hold ' .. checksum, 'HDEL', key, checksum) end
end
function members.cached_images(uri) check_image(uri) end

function members.blocked_images(uri)
  local list = keys.blocked_images()
  if call('HGET', keys.image(uri), 'status') ~= 'Blocked' and call('LPOS', list, uri) then
    Fsck.report(list, 'should not hold ' .. uri, 'LREM', list, 0, uri)
  end
end

-- The cap on the cache bounds this.
local function check_size()
  local total = 0
  for _, uri in ipairs(call('ZRANGE', keys.cached_images(), 0, -1)) do total = total + (call('HGET', keys.image(uri), 'size') or 0) end
  Fsck.expect_string(keys.image_cache_size(), string.format('%.0f', total))
end

function records.cached_images() check_size() end
function records.image_cache_size() check_size() end

return Fsck.run()
