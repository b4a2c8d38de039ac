#!lua flags=allow-oom
-- Ends a recurring post. Those that it has made stay. args: actor, id
local Users = require('accounts/actor')
local SectionLog = require('posts/sections/log')

local moderator, section_id = Users.acting(), cjson.decode(call('HGET', keys.schedules(), args.id) or '{}').section_id
if call('HDEL', keys.schedules(), args.id) == 1 then SectionLog.write(section_id > 0 and section_id or nil, moderator, 'removed_schedule', {}) end
