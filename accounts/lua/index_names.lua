#!lua flags=allow-oom
-- For a migration, which must run on a full Redis too. args: names
for _, name in ipairs(args.names) do call('ZADD', keys.usernames(), 0, name) end
