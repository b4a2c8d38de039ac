local Letters = require('federation/outgoing/letters')

local Mirrors = {}

-- A peer may ignore an id that it has seen, so each follow has a new one.
function Mirrors.follow(section, undo)
  Letters.add({type = 'Follow', undo = undo, peer = section.mirror_id, inbox = section.mirror_inbox, activity = section.id .. '-' .. VERSION})
end

-- Nobody else could lift them once the mirror has ended.
function Mirrors.lift_bars(section_id)
  for user_id, bar in pairs(read_hash(keys.section_bars(section_id)) or {}) do
    if cjson.decode(bar).by_origin then call('HDEL', keys.section_bars(section_id), user_id) end
  end
end

function Mirrors.clear(section)
  if section.mirror_id then Mirrors.lift_bars(section.id) end
  for _, field in ipairs(constant('posts.sections.models.MIRROR')) do
    call('HDEL', keys.section(section.id), field)
    section[field] = nil
  end
end

-- For good.
function Mirrors.keep(post_id)
  call('ZREM', keys.mirrored_threads(), post_id)
  call('UNLINK', keys.mirrored_parts(post_id))
end

return Mirrors
