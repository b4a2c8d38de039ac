#!lua flags=allow-oom
-- Makes or changes a section; on a full Redis too, since closing one can't wait.
-- args: actor, id?, fields, rules (by field: text, images), reason, limit, once?. Gives the id. Refuses: name_taken, too_many_sections.
local Events = require('core/events')
local Idempotency = require('core/idempotency')
local Images = require('core/images')
local Users = require('accounts/actor')
local NewUsers = require('accounts/create')
local SectionLog = require('posts/sections/log')
local Sections = require('posts/sections/record')
local SectionRecords = require('posts/sections/saving')

local admin, id, name, rules = Users.acting(), args.id and tostring(args.id), args.fields.name, {}
local earlier = Idempotency.earlier_result()
if earlier then return earlier end
local is_own_name = id and name and call('HGET', keys.section_names(), name) == id
if name and not is_own_name and NewUsers.is_name_taken(name) then refuse('name_taken') end
if not id and tonumber(call('GET', keys.last_section_id()) or 0) >= args.limit then refuse('too_many_sections', {limit = args.limit}) end

for field, writing in pairs(args.rules) do rules[field] = writing.text end
id = SectionRecords.save(id, args.fields, rules)
for _, writing in pairs(args.rules) do Images.register_all(writing, '/in/' .. call('HGET', keys.section(id), 'name')) end
if (args.fields.from_tag or '') ~= '' then
  Sections.unsettle('tag', id)
  if exists(keys.scheduled()) then Sections.unsettle('scheduled', id) end
  Events.emit('TagBecameSection', {section_id = tonumber(id), tag = args.fields.from_tag})
end
SectionLog.write(id, admin, args.id and 'changed_section' or 'made_section', {}, args.reason)
Idempotency.remember(id)
return id
