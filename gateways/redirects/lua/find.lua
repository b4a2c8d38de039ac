#!lua flags=no-writes
-- What an old path leads to. args: path
local Buckets = require('core/buckets')

return {target = Buckets.get(keys.old_addresses, args.path) or nil, redirect = call('HGET', keys.redirects(), args.path) or nil}
