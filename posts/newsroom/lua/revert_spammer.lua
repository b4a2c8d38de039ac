#!lua flags=allow-oom
-- Takes a spammer out of someone else's article. Refuses: outdated.
-- args: id, based_on, spammer {id, username}, moderator (a name), revision?, images (that only their words had)
--include posts/lifecycle
--include posts/newsroom/locks
--include posts/newsroom/revisions

local post, spammer = read_post(args.id), args.spammer
if call('LLEN', keys.revisions(post.id)) ~= args.based_on then conflict('outdated', 'The article changed just now. Try again.') end

local changes = args.revision and store_revision(post, args.moderator) or {}
changes.writers = string.gsub(call('HGET', keys.post(post.id), 'writers') or '', ' ' .. spammer.id .. '%f[^%d]', '')
revise_post(post, changes)
for _, lock in ipairs(open_locks(post.id)) do
  if lock.user_id == spammer.id then release_lock(post.id, lock.part) end
end
-- As uses by their profile, these are blocked with the rest of their images.
for _, uri in ipairs(args.images) do
  if call('ZREM', keys.image_uses(uri), '/posts/' .. post.id) == 1 then call('ZADD', keys.image_uses(uri), NOW, '/users/' .. spammer.username) end
end
call('SREM', keys.invited(post.id), spammer.username)
call('ZREM', keys.user_articles(spammer.id), post.id)
announce(post.id, 'edit')
