#!lua flags=no-writes
-- A remote vote's value, and when the host sent it. args: voter, id, host, mark
local Votes = require('posts/votes/lookup')

return {Votes.of(args.voter, args.id), call('ZSCORE', keys.seen_activities(args.host), args.mark) or 0}
