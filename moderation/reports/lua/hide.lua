#!lua flags=allow-oom
-- Hides a post or comment that has enough reports. It is apart from filing, which outdates no page. args: kind, id
local Posts = require('posts/record')
local Hiding = require('moderation/reports/hiding')
local Targets = require('moderation/targets')
local Weight = require('moderation/reports/weight')

local item = Targets.read(args.kind, args.id)
if not Posts.is_gone(item) and Weight.is_enough(args.kind, item) then Hiding.hide(item) end
