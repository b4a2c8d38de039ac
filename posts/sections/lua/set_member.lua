#!lua flags=allow-oom
-- Puts someone on a section's list, or takes them off it, or turns down their request. Anyone may leave.
-- args: actor, id, user, is_member, as_answer, as_moderator (Python has checked that an admin asks for that)
-- Refuses: no_such_section, not_your_section, keeps_moderator, role_for_locked_account.
local Events = require('core/events')
local Users = require('accounts/actor')
local SectionLog = require('posts/sections/log')
local Membership = require('posts/sections/membership')
local Sections = require('posts/sections/record')

local actor, user = Users.acting(), Users.get(args.user)
local id, is_leaving = Sections.get(args.id, actor).id, user.id == actor.id and not args.is_member
if not (is_leaving or Sections.is_moderator(id, actor)) then refuse('not_your_section') end
if args.is_member and (user.status == 'closed' or user.application or Users.is_remote(user.username)) then refuse('role_for_locked_account') end
if not (args.is_member or is_leaving) and Sections.has_id(user.moderates, id) and actor.role ~= 'admin' then refuse('keeps_moderator') end

local has_asked = call('ZSCORE', keys.section_requests(id), user.id)
if args.as_answer and not has_asked then refuse('request_gone') end
if has_asked and not (args.is_member or is_leaving) then
  Events.tell_listeners('ToldOfSection', {user_id = user.id, actor_id = actor.id, event = 'request_turned_down'})
end
local is_wanted = args.as_moderator or not Sections.admits(id, user.id) -- or the list gives them nothing new
if not (args.as_moderator and Membership.set_moderator or Membership.set_member)(id, user.id, args.is_member) then return end
if args.as_moderator then
  SectionLog.write(id, actor, args.is_member and 'made_section_moderator' or 'unmade_section_moderator', {name = user.username}, '', user.id)
end
if args.is_member and is_wanted then
  if call('SISMEMBER', keys.mutes(user.id), 'section:' .. id) == 0 then call('SADD', keys.followed_sections(user.id), id) end
  Events.tell_listeners('ToldOfSection',
    {user_id = user.id, actor_id = actor.id, section = id, event = args.as_moderator and 'made_section_moderator' or 'joined_section'})
end
