#!lua flags=allow-oom
-- Applies `fields`, if given, and drops the post's suggestions. args: actor, id, fields?, reason
local Log = require('core/audit')
local Users = require('accounts/actor')
local Posts = require('posts/record')
local Correct = require('moderation/content/correct')
local Suggestions = require('moderation/suggestions/suggestions')

local moderator = Users.acting()
if not exists(keys.suggestions(args.id)) then return end
Suggestions.drop(args.id, '')
if args.fields then return Correct.apply(moderator, Posts.published(args.id), args.fields, args.reason) end
Log.write(moderator, 'dismissed_suggestions', {id = args.id}, args.reason)
