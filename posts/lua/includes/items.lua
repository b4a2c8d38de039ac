-- Reads a hash that may be a comment's. A sealed comment has no hash, but a line in `comments.sealed`, and in place of its
-- text a pointer that only Python can follow. Any write opens it again.
local Items = {}

local PREFIX, BUCKET_SIZE = keys.comment(''), constant('posts.comments.sealed.BUCKET_SIZE')
local IN_LINE = constant('posts.comments.sealed.IN_LINE')

local function place(key)
  local id = string.sub(key, 1, #PREFIX) == PREFIX and string.sub(key, #PREFIX + 1)
  if id and tonumber(id) then return keys.sealed_comments(math.floor(id / BUCKET_SIZE)), id end
end

function Items.pointer(post_id, part, id) return '\0' .. table.concat({post_id, part, id}, ' ') end

-- Of a sealed text: its post's id, and its part's number.
function Items.part_of(text)
  local post_id, part = string.match(text or '', '^%z(%d+) (%d+)')
  return post_id, part
end

function Items.line(key)
  local bucket, id = place(key)
  return bucket and call('HGET', bucket, id), id
end

function Items.sealed(key)
  local line, id = Items.line(key)
  if not line then return nil end
  local values = {string.match(line, '^(%S+) (%S+) (%S+) (%S+) (%S+) (%S+) (%S+) (%S+) ?(.*)')}
  local comment = values[9] ~= '' and cjson.decode(values[9]) or {}
  for i, field in ipairs(IN_LINE) do comment[field] = values[i] end
  comment.id, comment.text = id, Items.pointer(comment.postId, values[8], id)
  if comment.parentId == '0' then comment.parentId = nil end
  return comment
end

function Items.seal(comment, part)
  local key, values, rest = keys.comment(comment.id), {}, {}
  for field, value in pairs(comment) do rest[field] = value end
  for i, field in ipairs(IN_LINE) do values[i], rest[field] = comment[field] or '0', nil end
  rest.id, rest.text = nil, nil
  values[8], values[9] = part, next(rest) and cjson.encode(rest) or nil
  local bucket, id = place(key)
  call('HSET', bucket, id, table.concat(values, ' '))
  call('DEL', key)
end

function Items.read(key) return read_hash(key) or Items.sealed(key) end

function Items.get(key, field) return call('HGET', key, field) or (Items.sealed(key) or {})[field] or false end

function Items.exists(key) return exists(key) or Items.sealed(key) ~= nil end

-- Before a write. Gives the key.
function Items.open(key)
  local comment = Items.sealed(key)
  if comment then
    write_hash(key, comment)
    call('HDEL', place(key))
    call('ZADD', keys.loose_threads(), 'GT', NOW, comment.postId)
  end
  return key
end

return Items
