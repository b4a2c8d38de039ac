#!lua
-- Invites someone to a draft, or takes that back. args: actor, id, user, invite. Refuses: too_many_invited.
local Users = require('accounts/actor')
local Boards = require('boards/append')
local Locks = require('posts/newsroom/locks')
local Inbox = require('accounts/inbox/inbox')

local host, guest, key = Users.acting(), Users.get(args.user), keys.invited(args.id)
if not args.invite then
  call('SREM', key, guest.username)
elseif call('SISMEMBER', key, guest.username) == 0 then
  if call('SCARD', key) >= settings.MAX_INVITED then refuse('too_many_invited', {limit = settings.MAX_INVITED}) end
  call('SADD', key, guest.username)
  call('ZADD', keys.user_articles(guest.id), 'NX', NOW, args.id)
  Boards.append_notice('news/' .. args.id, 'invited', {actor = host.username, member = guest.username})
  Inbox.add(guest.id, {kind = 'invitation', post = tostring(args.id), actor = host.id})
end
Locks.announce(args.id, 'invitation')
