#!lua flags=allow-oom
-- Notes that these images, if a member's profile uses them, are at its new address. args: account, uris
local former = '/users/' .. args.account.former_name
for _, uri in ipairs(args.uris) do
  local time = call('ZSCORE', keys.image_uses(uri), former)
  if time then
    call('ZREM', keys.image_uses(uri), former)
    call('ZADD', keys.image_uses(uri), time, '/users/' .. args.account.name)
  end
end
