#!lua flags=allow-oom
-- Applies `fields`, if given, and drops the post's suggestions. args: actor, id, fields?, reason
local Posts = require('posts/record')
local SectionLog = require('posts/sections/log')
local Correct = require('moderation/content/correct')
local Suggestions = require('moderation/suggestions/suggestions')
local Targets = require('moderation/targets')

local moderator, section = Targets.moderator_of('post', args.id)
if not exists(keys.suggestions(args.id)) then return end
Suggestions.drop(args.id, '')
if args.fields then return Correct.apply(moderator, Posts.published(args.id), args.fields, args.reason) end
SectionLog.write(section, moderator, 'dismissed_suggestions', {id = args.id}, args.reason)
