local Letters = require('federation/outgoing/letters')

local Mirrors = {}

-- A peer may ignore an id that it has seen, so each follow has a new one.
function Mirrors.follow(section, undo)
  Letters.add({type = 'Follow', undo = undo, peer = section.mirror_id, inbox = section.mirror_inbox, activity = section.id .. '-' .. VERSION})
end

function Mirrors.clear(section)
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
