local Events = require('core/events')
local Push = require('core/push')
local Sections = require('posts/sections/record')

local SectionRecords = {}

local NEW = constant('posts.sections.models.DEFAULTS')

-- Makes one, or changes the one with this id. The caller has checked the name. Gives the id.
function SectionRecords.save(id, fields, rules)
  local reach, visibility = id and Sections.reach(id), id and call('HGET', keys.section(id), 'visibility')
  local before = id and read_hash(keys.section(id)) or {}
  if not id then
    id = tostring(fields.id or call('INCR', keys.last_section_id()))
    write_hash(keys.section(id), NEW)
  end
  fields.id = id
  write_hash(keys.section(id), fields)
  if fields.name then call('HSET', keys.section_names(), fields.name, id) end
  if next(rules) then write_hash(keys.section_rules(id), rules) end
  local is_changed = visibility and visibility ~= call('HGET', keys.section(id), 'visibility')
  if is_changed then Push.recheck() end
  if (is_changed or reach ~= Sections.reach(id)) and exists(keys.section_posts(id)) then Sections.unsettle('section', id) end
  Events.tell_listeners('SectionSaved', {id = id, before = before})
  return id
end

return SectionRecords
