-- A large map from texts to short values, as small hashes by digest. Those take a fifth of the room, and hold no names.
local Buckets = {}

local function place(key, text)
  local digest = redis.sha1hex(text)
  return key(string.sub(digest, 1, 3)), string.sub(digest, 4, 20)
end

function Buckets.get(key, text) return call('HGET', place(key, text)) end

function Buckets.set(key, text, value)
  local bucket, field = place(key, text)
  call('HSET', bucket, field, value)
end

function Buckets.remove(key, text) call('HDEL', place(key, text)) end

return Buckets
