#!lua flags=allow-oom
-- Closes a target's reports and leaves it be. args: actor, kind, id, reason
local Log = require('core/audit')
local Users = require('accounts/actor')
local Targets = require('moderation/targets')

local moderator = Users.acting()
-- The public log doesn't say who was reported for nothing.
if Targets.close_case(args.kind, args.id) then Log.write(moderator, 'dismissed_' .. args.kind, {}, args.reason) end
