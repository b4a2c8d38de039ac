#!lua flags=allow-oom
-- Closes a target's reports and leaves it be. args: actor, kind, id, reason, seen?
local SectionLog = require('posts/sections/log')
local Hiding = require('moderation/reports/hiding')
local Weight = require('moderation/reports/weight')
local Seen = require('moderation/seen')
local Targets = require('moderation/targets')

local moderator, section = Targets.moderator_of(args.kind, args.id)
local item = Targets.read(args.kind, args.id)
Targets.refuse_if_about(moderator, args.kind, args.id)
Seen.refuse_if_changed(item, args.seen)
Hiding.undo(item)
-- The public log doesn't say who was reported for nothing.
if Weight.settle(args.kind, args.id, false) then SectionLog.write(section, moderator, 'dismissed_' .. args.kind, {}, args.reason) end
