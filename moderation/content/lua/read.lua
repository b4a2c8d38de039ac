#!lua flags=no-writes
-- One target's record. args: actor, kind, id
local Targets = require('moderation/targets')

Targets.moderator_of(args.kind, args.id)
return Targets.read(args.kind, args.id) or refuse('no_such_' .. args.kind)
