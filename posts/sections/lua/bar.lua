#!lua flags=allow-oom
-- Keeps someone from writing in a section for some days, or ends that. args: actor, id, user, days?, reason
-- Refuses: not_your_section, bars_moderator, overruled.
local Events = require('core/events')
local Users = require('accounts/actor')
local SectionLog = require('posts/sections/log')
local Sections = require('posts/sections/record')

local moderator, user = Users.acting(), Users.get(args.user)
local id = Sections.get(args.id, moderator).id
local earlier, is_staff = Sections.bar_of(id, user.id), Users.is_staff(moderator)
if not Sections.is_moderator(id, moderator) then refuse('not_your_section') end
if earlier and earlier.by_staff and not is_staff then refuse('overruled') end
if args.days and (Users.is_staff(user) or Sections.has_id(user.moderates, id)) then refuse('bars_moderator') end
if not (args.days or earlier) then return end

if args.days then
  call('HSET', keys.section_bars(id), user.id, cjson.encode({ends = now + args.days * 86400, reason = args.reason, by_staff = is_staff}))
else
  call('HDEL', keys.section_bars(id), user.id)
end
local event = args.days and 'barred' or 'unbarred'
SectionLog.write(id, moderator, event, {name = user.username}, args.reason, user.id)
Events.tell_listeners('ToldOfSection', {user_id = user.id, section = id, event = event, reason = args.reason})
