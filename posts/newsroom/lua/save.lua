#!lua
-- Saves an edit of one part, and releases its lock.
-- args: actor, id, state, based_on, part, revision? (none if nothing changed), language?, created?, once?
-- Gives the id of what it created. Refuses: outdated, blocked, part_locked and the like.
local Log = require('core/audit')
local Idempotency = require('core/idempotency')
local Users = require('accounts/actor')
local Restrictions = require('accounts/restrictions/checks')
local Trust = require('accounts/trust/trust')
local Lifecycle = require('posts/lifecycle')
local Locks = require('posts/newsroom/locks')
local Revisions = require('posts/newsroom/revisions')

local writer = Users.acting()
local earlier = Idempotency.earlier_result()
if earlier then return tonumber(earlier) end
local post = Revisions.article_as_read(args)
Restrictions.refuse_if_blocked(writer)
Trust.refuse_until_approved(writer)
Locks.refuse_if_locked(post.id, args.part, writer)

if args.revision then
  Lifecycle.change(post, Revisions.store_and_credit(post, args.revision, writer))
  if post.state == 'published' then Log.write(writer, 'edited_article', {id = post.id}) end
end
if args.language then Lifecycle.change(post, {language = args.language}, {quietly = true}) end
Locks.release(post.id, args.part)
if not Locks.key_of(post.id, args.part) then call('ZREM', keys.adding(post.id), writer.id .. ' ' .. args.part) end
if args.revision and args.part == 'reorganize' then Locks.release_on_removed_parts(post.id, cjson.decode(args.revision.document)) end
call('HDEL', keys.claims(post.id), writer.id .. ' ' .. args.part)
Locks.announce(post.id, 'edit')
Idempotency.remember(args.created or 0)
return args.created
