#!lua flags=allow-oom
-- Takes a spammer out of someone else's article. Refuses: outdated.
-- args: id, based_on, spammer {id, username}, moderator (a name), revision?, images (that only their words had)
local Lifecycle = require('posts/lifecycle')
local Locks = require('posts/newsroom/locks')
local Revisions = require('posts/newsroom/revisions')
local Posts = require('posts/record')

local post, spammer = Posts.read(args.id), args.spammer
if call('LLEN', keys.revisions(post.id)) ~= args.based_on then refuse('outdated') end

local changes = args.revision and Revisions.store(post, args.revision, args.moderator) or {}
changes.writers = string.gsub(call('HGET', keys.post(post.id), 'writers') or '', ' ' .. spammer.id .. '%f[^%d]', '')
Lifecycle.change(post, changes)
for _, lock in ipairs(Locks.held(post.id)) do
  if lock.user_id == spammer.id then Locks.release(post.id, lock.part) end
end
-- As uses by their profile, these are blocked with the rest of their images.
for _, uri in ipairs(args.images) do
  if call('ZREM', keys.image_uses(uri), '/posts/' .. post.id) == 1 then call('ZADD', keys.image_uses(uri), NOW, '/users/' .. spammer.username) end
end
call('SREM', keys.invited(post.id), spammer.username)
call('ZREM', keys.user_articles(spammer.id), post.id)
Locks.announce(post.id, 'edit')
