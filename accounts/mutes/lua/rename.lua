#!lua flags=allow-oom
-- Keeps an account muted under its new name. args: sets (of others' mutes), account
local former, present = 'user:' .. string.lower(args.account.former_name), 'user:' .. string.lower(args.account.name)
for _, key in ipairs(args.sets) do
  if call('SREM', key, former) == 1 then call('SADD', key, present) end
end
