#!lua
-- Takes or renews a lock. args: actor, id, state, based_on, part. Gives when it ends.
-- Refuses: outdated, blocked, locked.
--include accounts/actor
--include accounts/standing/checks
--include posts/newsroom/locks
--include posts/newsroom/revisions

local writer, post = acting_user(), article_as_read()
refuse_if_blocked(writer)
refuse_if_locked(post.id, args.part, writer)

local key, seconds = lock_of(post.id, args.part)
if not call('SET', key, writer.id, 'EX', seconds, 'GET') then
  -- The claim outlives the lock, so that a late save can tell what happened meanwhile.
  call('HSETNX', keys.claims(post.id), writer.id .. ' ' .. args.part, args.based_on)
  call('SADD', keys.locked_parts(post.id), args.part)
  announce(post.id, 'lock')
end
call('EXPIRE', keys.claims(post.id), settings.CLAIM_LIFETIME)
call('EXPIRE', keys.locked_parts(post.id), settings.CLAIM_LIFETIME)
return now + seconds
