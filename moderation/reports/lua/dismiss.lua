#!lua flags=allow-oom
-- Closes a target's reports and leaves it be. args: actor, kind, id, reason, seen?
local Log = require('core/audit')
local Users = require('accounts/actor')
local Hiding = require('moderation/reports/hiding')
local Weight = require('moderation/reports/weight')
local Seen = require('moderation/seen')
local Targets = require('moderation/targets')

local moderator, item = Users.acting(), Targets.read(args.kind, args.id)
Targets.refuse_if_about(moderator, args.kind, args.id)
Seen.refuse_if_changed(item, args.seen)
Hiding.undo(item)
-- The public log doesn't say who was reported for nothing.
if Weight.settle(args.kind, args.id, false) then Log.write(moderator, 'dismissed_' .. args.kind, {}, args.reason) end
