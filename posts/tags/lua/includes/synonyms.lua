local Events = require('core/events')

local Synonyms = {}

function Synonyms.main(tag) return call('HGET', keys.tag_synonyms(), tag) or tag end

-- From and to tags with spaces between them.
function Synonyms.resolve(tags)
  local resolved, seen = {}, {}
  for tag in string.gmatch(tags, '[^ ]+') do
    local main = Synonyms.main(tag)
    if not seen[main] then resolved[#resolved + 1], seen[main] = main, true end
  end
  return table.concat(resolved, ' ')
end

function Synonyms.of(tag)
  local found = {}
  for synonym, main in pairs(read_hash(keys.tag_synonyms()) or {}) do
    if main == tag then found[#found + 1] = synonym end
  end
  return found
end

-- A worker then moves its posts, mutes and followers.
function Synonyms.add(synonym, tag)
  for _, older in ipairs(Synonyms.of(synonym)) do call('HSET', keys.tag_synonyms(), older, tag) end
  call('HSET', keys.tag_synonyms(), synonym, tag)
  call('HDEL', keys.tag_details(), synonym)
  call('HDEL', keys.tag_weights(), synonym)
  Events.emit('TagMoved', {tag = synonym})
end

return Synonyms
