#!lua flags=allow-oom
-- Hides a post or comment that has enough reports. It is apart from filing, which outdates no page. args: kind, id
local Posts = require('posts/record')
local Release = require('posts/holding/release')
local Targets = require('moderation/targets')
local Weight = require('moderation/reports/weight')

local item = Targets.read(args.kind, args.id)
if not Posts.is_gone(item) and Weight.is_enough(args.kind, item) then Release.hide(item, 'reports') end
