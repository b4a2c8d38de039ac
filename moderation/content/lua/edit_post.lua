#!lua
-- Staff's edit of a title, link or tags. args: actor, id, fields, reason
-- Refuses: deleted, edited_elsewhere, duplicate_url, removed_link.
local Log = require('core/audit')
local Users = require('accounts/actor')
local Corrections = require('posts/corrections')
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')
local Inbox = require('accounts/inbox/inbox')

local moderator, post = Users.acting(), Posts.published(args.id)
if post.deleted == '1' then refuse('deleted') end
if post.kind == 'news' or post.kind == 'poll' then refuse('edited_elsewhere') end
Lifecycle.check_new_link(post, args.fields)

local changed = Corrections.changed_fields(post, args.fields)
if #changed == 0 then return end

for _, field in ipairs(changed) do Corrections.note(post, field) end
Lifecycle.revise(post, args.fields)
Log.write(moderator, 'corrected_post', {id = post.id, fields = changed}, args.reason, post.userId)
if post.userId ~= moderator.id then Inbox.add(post.userId, {kind = 'moderation', post = post.id, event = 'corrected_post', reason = args.reason}) end
