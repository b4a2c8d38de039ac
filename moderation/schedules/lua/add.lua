#!lua
-- Sets up a recurring post. args: actor, schedule, limit, once?. Gives its id. Refuses: too_many_schedules.
local Idempotency = require('core/idempotency')
local Users = require('accounts/actor')
local SectionLog = require('posts/sections/log')

local moderator, earlier = Users.acting(), Idempotency.earlier_result()
if earlier then return earlier end
if call('HLEN', keys.schedules()) >= args.limit then refuse('too_many_schedules', {limit = args.limit}) end

local id = call('INCR', keys.last_schedule_id())
call('HSET', keys.schedules(), id, cjson.encode(args.schedule))
SectionLog.write(args.schedule.section_id > 0 and args.schedule.section_id or nil, moderator, 'added_schedule', {})
Idempotency.remember(id)
return id
