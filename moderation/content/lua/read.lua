#!lua flags=no-writes
-- One target's record. args: kind, id
local Targets = require('moderation/targets')

return Targets.read(args.kind, args.id) or refuse('no_such_' .. args.kind)
