local Recent = require('core/recent')
local Changes = require('posts/search/changes')

local Posts = {}

function Posts.is_gone(item) return item.deleted == '1' or item.removed == '1' or item.held == '1' end

function Posts.is_merged(post) return (post.mergedInto or '') ~= '' end

function Posts.is_listed(post) return post.state == 'published' and not Posts.is_gone(post) and not Posts.is_merged(post) end

local POST_SUMMARY = {'id', 'kind', 'state', 'deleted', 'removed', 'locked', 'userId', 'publishedTime',
  'score', 'baseScore', 'tags', 'domain', 'canonical', 'commentedTime', 'stateTime', 'credited',
  'mergedInto', 'merged', 'mergedLinks', 'inherited', 'uncounted', 'slowSeconds'}

-- What the rules need to know of a post, without its text, which may be long.
function Posts.read(id)
  local values, post = call('HMGET', keys.post(id), unpack(POST_SUMMARY)), {}
  if not values[1] then return nil end
  for i, field in ipairs(POST_SUMMARY) do post[field] = values[i] or nil end
  return post
end

function Posts.of_kind(id, kind, noun)
  local post = Posts.read(id)
  if not post or post.kind ~= kind or Posts.is_gone(post) then refuse('no_such_' .. noun) end
  return post
end

function Posts.published(id, or_held)
  local post = Posts.read(id)
  if not post or not (post.state == 'published' or (or_held and post.state == 'held')) then refuse('no_such_post') end
  return post
end

-- Every change to a post goes through here, which is what outdates the cached copies.
function Posts.write(post, changes)
  changes.version = VERSION
  write_hash(keys.post(post.id), changes)
  for field, value in pairs(changes) do post[field] = value end
  Changes.note_write(post.id, changes)
end

-- Lists a post or comment among the recent changes, which bulk loading leaves out.
function Posts.note_change(id) Recent.add(keys.changed_items(), id) end

function Posts.change(post, changes)
  Posts.write(post, changes)
  if post.state == 'published' then Posts.note_change(post.id) end
end

-- `seen` is the `modifiedTime` that the sender's page showed, if they said.
function Posts.refuse_if_changed(post, seen)
  if seen and seen ~= call('HGET', keys.post(post.id), 'modifiedTime') then refuse('changed_meanwhile') end
end

return Posts
