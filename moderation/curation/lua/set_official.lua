#!lua flags=allow-oom
-- Marks a comment by staff as speaking for the site, or not. args: actor, id, official, reason. Refuses: not_by_staff.
local Users = require('accounts/actor')
local Comments = require('posts/comments/record')
local SectionLog = require('posts/sections/log')
local Sections = require('posts/sections/record')
local Targets = require('moderation/targets')

local moderator, section = Targets.moderator_of('comment', args.id)
local comment = Comments.get(args.id)
if (comment.official == '1') == args.official then return end
if args.official and not Sections.is_moderator(section, Users.get(comment.userId)) then refuse('not_by_staff') end
Comments.write(comment, {official = args.official and '1' or '0'})
SectionLog.write(section, moderator, args.official and 'set_official' or 'unset_official', {id = comment.id}, args.reason)
