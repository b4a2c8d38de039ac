#!lua
-- Gives a lock up, or breaks another's. args: actor, id, part, may_break. Refuses: not_your_lock.
local Users = require('accounts/actor')
local Boards = require('boards/append')
local Locks = require('posts/newsroom/locks')

local user, key = Users.acting(), Locks.key_of(args.id, args.part)
local holder_id = key and call('GET', key)
if holder_id and holder_id ~= user.id then
  if not args.may_break then refuse('not_your_lock') end
  Boards.append_notice('news/' .. args.id, 'broke_lock', {actor = user.username, member = Users.get(holder_id).username})
end
if not key then call('ZREM', keys.adding(args.id), user.id .. ' ' .. args.part) end
call('HDEL', keys.claims(args.id), user.id .. ' ' .. args.part)
if holder_id then
  Locks.release(args.id, args.part)
  Locks.announce(args.id, 'lock')
end
