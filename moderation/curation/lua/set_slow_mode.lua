#!lua flags=allow-oom
-- args: actor, id, seconds (0 ends it), reason
local Posts = require('posts/record')
local SectionLog = require('posts/sections/log')
local Targets = require('moderation/targets')

local moderator, section = Targets.moderator_of('post', args.id)
local post = Posts.published(args.id)
if tonumber(post.slowSeconds or 0) == args.seconds then return end
Posts.write(post, {slowSeconds = args.seconds})
Posts.note_change(post.id)
SectionLog.write(section, moderator, args.seconds > 0 and 'slowed_post' or 'unslowed_post', {id = post.id}, args.reason)
