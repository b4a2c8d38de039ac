#!lua flags=allow-oom
-- Locks or unlocks a thread. args: actor, id, locked, reason
local Events = require('core/events')
local Users = require('accounts/actor')
local Posts = require('posts/record')
local SectionLog = require('posts/sections/log')
local Inbox = require('notifications/inbox')
local Targets = require('moderation/targets')

local moderator, section = Targets.moderator_of('post', args.id)
local post = Posts.published(args.id)
local is_new = (post.locked == '1') ~= args.locked
if section and (is_new or Users.is_staff(moderator)) then Targets.note_decider(moderator, 'post', post, 'lockedBy', not args.locked) end
if not is_new then return end
Posts.write(post, {locked = args.locked and '1' or '0'})
Posts.note_change(post.id)
Events.tell_listeners('Locked', {id = post.id, is_on = args.locked})
local event = args.locked and 'locked_post' or 'unlocked_post'
SectionLog.write(section, moderator, event, {id = post.id}, args.reason)
if post.userId ~= moderator.id then Inbox.add(post.userId, {kind = 'moderation', post = post.id, event = event, reason = args.reason}) end
