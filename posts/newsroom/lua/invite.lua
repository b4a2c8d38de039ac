#!lua
-- Invites someone to a draft, or takes that back. args: actor, id, user, invite. Refuses: too_many_invited.
local Events = require('core/events')
local Users = require('accounts/actor')
local Boards = require('boards/append')
local Locks = require('posts/newsroom/locks')

local host, guest, key = Users.acting(), Users.get(args.user), keys.invited(args.id)
if not args.invite then
  call('SREM', key, guest.username)
elseif call('SISMEMBER', key, guest.username) == 0 then
  if call('SCARD', key) >= settings.MAX_INVITED then refuse('too_many_invited', {limit = settings.MAX_INVITED}) end
  call('SADD', key, guest.username)
  call('ZADD', keys.user_articles(guest.id), 'NX', NOW, args.id)
  Boards.append_notice('news/' .. args.id, 'invited', {actor = host.username, member = guest.username})
  Events.tell_listeners('InvitedToArticle', {post_id = tostring(args.id), host_id = host.id, guest_id = guest.id})
end
Locks.announce(args.id, 'invitation')
