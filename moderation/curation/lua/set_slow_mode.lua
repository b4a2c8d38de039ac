#!lua flags=allow-oom
-- args: actor, id, seconds (0 ends it), reason
local Log = require('core/audit')
local Users = require('accounts/actor')
local Posts = require('posts/record')

local moderator, post = Users.acting(), Posts.published(args.id)
if tonumber(post.slowSeconds or 0) == args.seconds then return end
Posts.write(post, {slowSeconds = args.seconds})
Posts.note_change(post.id)
Log.write(moderator, args.seconds > 0 and 'slowed_post' or 'unslowed_post', {id = post.id}, args.reason)
