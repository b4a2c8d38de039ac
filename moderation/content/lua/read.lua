#!lua flags=no-writes
-- One target's record. args: kind, id
--include moderation/targets

return read_target(args.kind, args.id) or missing(args.kind)
