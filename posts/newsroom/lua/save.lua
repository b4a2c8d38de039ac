#!lua
-- Saves an edit of one part, and releases its lock.
-- args: actor, id, state, based_on, part, revision? (none if nothing changed), created?, once?
-- Gives the id of what it created. Refuses: outdated, blocked, locked.
--include core/audit
--include core/idempotency
--include accounts/actor
--include accounts/standing/checks
--include posts/lifecycle
--include posts/newsroom/locks
--include posts/newsroom/revisions

local writer = acting_user()
local earlier = already_created()
if earlier then return tonumber(earlier) end
local post = article_as_read()
refuse_if_blocked(writer)
refuse_if_locked(post.id, args.part, writer)

if args.revision then
  revise_post(post, record_revision(post, writer))
  if post.state == 'published' then audit(writer, 'edited', 'article ' .. post.id, '/posts/' .. post.id) end
end
release_lock(post.id, args.part)
if args.revision and args.part == 'reorganize' then release_locks_on_what_is_gone(post.id, cjson.decode(args.revision.document)) end
call('HDEL', keys.claims(post.id), writer.id .. ' ' .. args.part)
announce(post.id, 'edit')
if args.created then remember_created(args.created) end
return args.created
