#!lua
-- Pins a post, or unpins it. args: actor, id, reason, pin? (tag, in_section, label, ends?). Refuses: deleted, too_many_pins.
local Users = require('accounts/actor')
local Posts = require('posts/record')
local SectionLog = require('posts/sections/log')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')
local Pins = require('moderation/curation/pins')
local Targets = require('moderation/targets')

local moderator, section = Targets.moderator_of('post', args.id)
local post, pin = Posts.published(args.id, true), args.pin
if not Users.is_staff(moderator) and call('HEXISTS', keys.pins(), post.id) == 1 then refuse('overruled') end
if not pin then
  if Pins.remove(post.id) then SectionLog.write(section, moderator, 'unpinned_post', {id = post.id}, args.reason) end
  return
end
if not Visibility.is_listed(post) then refuse('deleted') end
-- The front page and the tags belong to the whole site.
local is_in_section = section and (pin.in_section or not (Users.is_staff(moderator) and Sections.admits(section)))
if not Pins.add(post, is_in_section, pin) then refuse('too_many_pins', {limit = Pins.LIMIT}) end
SectionLog.write(section, moderator, 'pinned_post', {id = post.id}, args.reason)
