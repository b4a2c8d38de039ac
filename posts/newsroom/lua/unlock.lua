#!lua
-- Gives a lock up, or breaks another's. args: actor, id, part, may_break. Refuses: not_your_lock.
--include accounts/actor
--include boards/append
--include posts/newsroom/locks

local user, key = acting_user(), lock_of(args.id, args.part)
local holder_id = key and call('GET', key)
if holder_id and holder_id ~= user.id then
  if not args.may_break then forbid('not_your_lock', "Only the author, editors and staff can break someone's lock.") end
  append_notice('news/' .. args.id, user.username .. ' broke a lock of ' .. existing_user(holder_id).username .. '.')
end
call('HDEL', keys.claims(args.id), user.id .. ' ' .. args.part)
if holder_id then
  release_lock(args.id, args.part)
  announce(args.id, 'lock')
end
