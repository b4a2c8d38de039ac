#!lua
-- Makes a schedule's next post and counts it in one step, so that it appears once. args: id, made (so far), fields, writing
-- Tells whether it was this call's to make. It waits for a read-only site, and is held if its author is no longer on the staff.
local Images = require('core/images')
local Site = require('core/site')
local Users = require('accounts/actor')
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local Pins = require('moderation/curation/pins')

local stored = call('HGET', keys.schedules(), args.id)
local schedule = stored and cjson.decode(stored)
if not schedule or schedule.made ~= args.made or Site.is_read_only() then return false end

local author, fields = Users.get(schedule.user_id), args.fields
fields.section, fields.text, fields.mentions = schedule.section_id > 0 and tostring(schedule.section_id) or nil, args.writing.text, args.writing.mentions
fields.heldFor = (not Users.is_staff(author) or Sections.obstacle(fields.section, author, true)) and 'scheduled' or nil
local post = Posts.create(author, 'diary', fields.heldFor and 'held' or 'published', fields)
Lifecycle.add(post)
Images.register_all(args.writing, '/posts/' .. post.id)
if schedule.pinned and not fields.heldFor then
  if schedule.last_post_id then Pins.remove(schedule.last_post_id) end
  Pins.add(post, fields.section ~= nil, {tag = '', label = '', recurs = true})
  schedule.last_post_id = tonumber(post.id)
end
schedule.made = schedule.made + 1
call('HSET', keys.schedules(), args.id, cjson.encode(schedule))
return true
