#!lua flags=allow-oom
-- Moves a post, with its thread and its duplicates, to a section or out of any. args: actor, id, section?, reason
-- Refuses: no_such_section, post_merged.
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')
local SectionLog = require('posts/sections/log')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')
local Inbox = require('notifications/inbox')
local Targets = require('moderation/targets')

local moderator, from = Targets.moderator_of('post', args.id)
local post, to = Posts.published(args.id, true), args.section and tostring(args.section)
if from == to then return end
if not Sections.admits(to, moderator.id) then refuse('no_such_section') end
if Visibility.is_merged(post) then refuse('post_merged', {post_id = tonumber(post.mergedInto)}) end

Lifecycle.change(post, {section = to or ''})
SectionLog.write(to, moderator, 'moved_post', {id = post.id}, args.reason, post.userId)
if post.userId ~= moderator.id then Inbox.add(post.userId, {kind = 'moderation', post = post.id, event = 'moved_post', reason = args.reason}) end
