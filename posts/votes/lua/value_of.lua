#!lua flags=no-writes
-- args: voter, id
local Votes = require('posts/votes/lookup')

return Votes.of(args.voter, args.id)
