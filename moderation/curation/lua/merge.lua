#!lua
-- Merges a duplicate into another post, or undoes that.
-- args: actor, id, into?, reason. Refuses: deleted, cannot_merge, has_duplicates.
local Merging = require('posts/merging')
local Posts = require('posts/record')
local SectionLog = require('posts/sections/log')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')
local Inbox = require('notifications/inbox')
local Weight = require('moderation/reports/weight')
local Targets = require('moderation/targets')

local MAX_DUPLICATES = 30 -- a thread's page, and each vote, looks at all of them
local moderator, section = Targets.moderator_of('post', args.id)
local post = Posts.published(args.id, not args.into)
if not (args.into or Visibility.is_merged(post)) then return end
local main = Posts.published(args.into or post.mergedInto)
if args.into then
  if Visibility.is_merged(main) then main = Posts.published(main.mergedInto) end
  if post.mergedInto == main.id then return end
  if Visibility.is_merged(post) then refuse('post_merged', {post_id = tonumber(post.mergedInto)}) end
  if not (Visibility.is_shown(post) and Visibility.is_shown(main)) then refuse('deleted') end
  if post.id == main.id or post.kind == 'news' or post.kind == 'poll' then refuse('cannot_merge') end
  if Sections.of(main) ~= section then refuse('in_another_section') end
  if (post.merged or '') ~= '' then refuse('has_duplicates') end
  if select(2, string.gsub(main.merged or '', '%d+', '')) >= MAX_DUPLICATES then refuse('too_many_duplicates', {limit = MAX_DUPLICATES}) end
  Targets.refuse_if_reported(moderator, 'post', post.id)
  if post.locked == '1' then Targets.refuse_if_overruled(moderator, 'post', post, 'lockedBy', true) end
end

Merging.set(post, main, args.into ~= nil)
if args.into then Weight.settle('post', post.id, true) end

local event = args.into and 'merged_post' or 'unmerged_post'
SectionLog.write(section, moderator, event, {id = post.id, other = main.id}, args.reason, post.userId)
for user_id, own in pairs({[main.userId] = main, [post.userId] = post}) do
  if user_id ~= moderator.id then Inbox.add(user_id, {kind = 'moderation', post = own.id, event = event, reason = args.reason}) end
end
