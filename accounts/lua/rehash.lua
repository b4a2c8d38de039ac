#!lua flags=allow-oom
-- Stores a stronger hash of the same password. args: user, old, new. Gives the hash that stands.
local key = keys.user(args.user)
if call('HGET', key, 'password') == args.old then call('HSET', key, 'password', args.new) end
return call('HGET', key, 'password')
