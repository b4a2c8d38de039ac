#!lua flags=allow-oom
-- Gives some posts and comments today's fields. args: ids, language
local Shapes = require('migrations/shapes')

local function rename(key, old, new)
  local value = call('HGET', key, old)
  if value == '1' then call('HSET', key, new, value) end
  if value then call('HDEL', key, old) end
end

for _, id in ipairs(args.ids) do
  local key = keys.post(id)
  local state, language, title = unpack(call('HMGET', key, 'state', 'language', 'title'))
  if state then
    -- A post that states no language was in the site's.
    if (language or '') == '' then call('HSET', key, 'language', args.language, 'version', VERSION) end
    if title and Shapes.plain(title) ~= title then call('HSET', key, 'title', Shapes.plain(title), 'version', VERSION) end
  else
    key = keys.comment(id)
    if call('HGET', key, 'held') == '1' then call('HSET', key, 'state', 'held') end
    call('HDEL', key, 'held')
    rename(key, 'unannounced', 'neverShown')
  end
  rename(key, 'checked', 'approved')
end
