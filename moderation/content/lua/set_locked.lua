#!lua flags=allow-oom
-- Locks or unlocks a thread. args: actor, id, locked, reason
local Log = require('core/audit')
local Users = require('accounts/actor')
local Posts = require('posts/record')
local Inbox = require('notifications/inbox')

local moderator, post = Users.acting(), Posts.published(args.id)
if (post.locked == '1') == args.locked then return end
Posts.write(post, {locked = args.locked and '1' or '0'})
Posts.note_change(post.id)
local event = args.locked and 'locked_post' or 'unlocked_post'
Log.write(moderator, event, {id = post.id}, args.reason)
if post.userId ~= moderator.id then Inbox.add(post.userId, {kind = 'moderation', post = post.id, event = event, reason = args.reason}) end
