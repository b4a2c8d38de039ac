#!lua flags=allow-oom
-- Closes a target's reports and leaves it be. args: actor, kind, id, reason
local Log = require('core/audit')
local Users = require('accounts/actor')
local Targets = require('moderation/targets')
local Weight = require('moderation/reports/weight')
local Hiding = require('moderation/reports/hiding')

local moderator, item = Users.acting(), Targets.read(args.kind, args.id)
Targets.refuse_if_about(moderator, args.kind, args.id)
Hiding.undo(item)
-- The public log doesn't say who was reported for nothing.
if Weight.settle(args.kind, args.id, false) then Log.write(moderator, 'dismissed_' .. args.kind, {}, args.reason) end
