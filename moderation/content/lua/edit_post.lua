#!lua
-- Staff's edit of a title, link or tags. args: actor, id, fields, reason
-- Refuses: deleted, edited_elsewhere, duplicate_url, removed_link.
local Listing = require('posts/listing')
local Posts = require('posts/record')
local Correct = require('moderation/content/correct')
local Targets = require('moderation/targets')

local moderator = Targets.moderator_of('post', args.id)
local post = Posts.published(args.id, true)
if post.deleted == '1' then refuse('deleted') end
if post.kind == 'news' or post.kind == 'poll' then refuse('edited_elsewhere') end
Listing.check_new_link(post, args.fields)
Correct.apply(moderator, post, args.fields, args.reason)
