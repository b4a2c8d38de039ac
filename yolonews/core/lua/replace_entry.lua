#!lua flags=allow-oom
-- For migrations: puts entries in the place of one, in a set or a hash. args: key, old, new
local value = call('TYPE', args.key).ok == 'hash' and call('HGET', args.key, args.old)
call(value and 'HDEL' or 'SREM', args.key, args.old)
for _, entry in ipairs(args.new) do
  if value then call('HSETNX', args.key, entry, value) else call('SADD', args.key, entry) end
end
