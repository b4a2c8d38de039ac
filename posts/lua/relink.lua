#!lua flags=allow-oom
-- Files some posts under today's canonical form of their links. args: posts, each {id, url, canonical}
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')

for _, given in ipairs(args.posts) do
  local post = call('HGET', keys.post(given.id), 'url') == given.url and Posts.read(given.id)
  if post and post.canonical ~= given.canonical then Lifecycle.change(post, {canonical = given.canonical}, {quietly = true}) end
  -- A removed post is seldom changed again, so its last change stands for its removal.
  local removed_at = post and post.removed == '1' and call('HGET', keys.post(post.id), 'modifiedTime')
  local seconds = removed_at and math.floor(removed_at + settings.REMOVED_LINK_WINDOW - now) or 0
  if seconds > 0 then call('SET', keys.removed_link(post.canonical), post.id, 'EX', seconds) end
end
