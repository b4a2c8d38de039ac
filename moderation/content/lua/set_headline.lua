#!lua
-- Makes a post the home page's headline, or ends that. args: actor, id, featured, reason. Refuses: deleted.
local Posts = require('posts/record')
local SectionLog = require('posts/sections/log')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')
local Targets = require('moderation/targets')

local moderator, section = Targets.moderator_of('post', args.id)
local post = Posts.published(args.id)
if (call('GET', keys.headline()) == post.id) == args.featured then return end
if args.featured then
  if not Visibility.is_shown(post) then refuse('deleted') end
  if not Sections.admits(section) then refuse('not_public') end
  call('SET', keys.headline(), post.id)
else
  call('DEL', keys.headline())
end
SectionLog.write(section, moderator, args.featured and 'gave_headline' or 'took_headline', {id = post.id}, args.reason)
