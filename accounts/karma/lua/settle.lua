#!lua
-- Moves these users' pending karma into their karma. args: users
for _, id in ipairs(args.users) do
  local amount = call('GETDEL', keys.pending_karma(id))
  if amount and exists(keys.user(id)) then call('HINCRBY', keys.user(id), 'karma', amount) end
  call('SREM', keys.users_with_pending_karma(), id)
end
