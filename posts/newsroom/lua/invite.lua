#!lua
-- Invites someone to a draft, or takes that back. args: actor, id, user, invite. Refuses: too_many_invited.
--include accounts/actor
--include posts/newsroom/states

local host, guest, key = acting_user(), existing_user(args.user), keys.invited(args.id)
if not args.invite then
  call('SREM', key, guest.username)
elseif call('SISMEMBER', key, guest.username) == 0 then
  if call('SCARD', key) >= settings.MAX_INVITED then
    conflict('too_many_invited', 'At most ' .. settings.MAX_INVITED .. ' people can be invited.')
  end
  call('SADD', key, guest.username)
  call('ZADD', keys.user_articles(guest.id), 'NX', NOW, args.id)
  append_notice('news/' .. args.id, host.username .. ' invited ' .. guest.username .. '.')
end
announce(args.id, 'invitation')
