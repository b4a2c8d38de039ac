#!lua flags=allow-oom
-- Hides a post or comment that has enough reports. It is apart from filing, which outdates no page. args: kind, id
local Visibility = require('posts/visibility')
local Hiding = require('moderation/reports/hiding')
local Weight = require('moderation/reports/weight')
local Targets = require('moderation/targets')

local item = Targets.read(args.kind, args.id)
if Visibility.is_shown(item) and Weight.is_enough(args.kind, item) then Hiding.hide(item) end
