#!lua flags=allow-oom
-- Gives an actor its keys, unless another request just has. args: kind, id, pair. Gives the record.
local key = keys.actor(args.kind, args.id)
if args.kind == 'user' and call('HGET', keys.user(args.id), 'status') == 'closed' then refuse('no_such_user') end
if (call('HGET', key, 'private_key') or '') == '' then write_hash(key, args.pair) end
return read_hash(key)
