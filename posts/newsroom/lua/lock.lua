#!lua
-- Takes or renews a lock. args: actor, id, state, based_on, part. Gives when it ends.
-- Refuses: outdated, blocked, part_locked and the like.
local Users = require('accounts/actor')
local Restrictions = require('accounts/restrictions/checks')
local Trust = require('accounts/trust/trust')
local Locks = require('posts/newsroom/locks')
local Revisions = require('posts/newsroom/revisions')

local writer, post = Users.acting(), Revisions.article_as_read(args)
Restrictions.refuse_if_blocked(writer)
Trust.refuse_until_approved(writer)
if not Locks.key_of(post.id, args.part) then -- any number can add a paragraph at once
  call('ZADD', keys.adding(post.id), now + settings.PARAGRAPH_LOCK, writer.id .. ' ' .. args.part)
  call('EXPIRE', keys.adding(post.id), settings.PARAGRAPH_LOCK)
  return now + settings.PARAGRAPH_LOCK
end
Locks.refuse_if_locked(post.id, args.part, writer)

local key, seconds = Locks.key_of(post.id, args.part)
if not call('SET', key, writer.id, 'EX', seconds, 'GET') then
  -- The claim outlives the lock, so that a late save can tell what happened meanwhile.
  call('HSETNX', keys.claims(post.id), writer.id .. ' ' .. args.part, args.based_on)
  call('SADD', keys.locked_parts(post.id), args.part)
  Locks.announce(post.id, 'lock')
end
call('EXPIRE', keys.claims(post.id), settings.CLAIM_LIFETIME)
call('EXPIRE', keys.locked_parts(post.id), settings.CLAIM_LIFETIME)
return now + seconds
