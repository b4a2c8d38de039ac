--include core/recent

local function is_gone(item) return item.deleted == '1' or item.removed == '1' end

local function is_listed(post) return post.state == 'published' and not is_gone(post) end

local POST_SUMMARY = {'id', 'kind', 'state', 'deleted', 'removed', 'locked', 'userId', 'publishedTime',
  'score', 'baseScore', 'tags', 'domain', 'canonical', 'commentedTime', 'stateTime'}

-- What the rules need to know of a post, without its text, which may be long.
local function read_post(id)
  local values, post = call('HMGET', keys.post(id), unpack(POST_SUMMARY)), {}
  if not values[1] then return nil end
  for i, field in ipairs(POST_SUMMARY) do post[field] = values[i] or nil end
  return post
end

local function post_of_kind(id, kind, noun)
  local post = read_post(id)
  if not post or post.kind ~= kind or is_gone(post) then missing(noun) end
  return post
end

local function published_post(id)
  local post = read_post(id)
  if not post or post.state ~= 'published' then missing('post') end
  return post
end

-- Every change to a post goes through here, which is what outdates the cached copies.
local function change_post(post, changes)
  changes.version = VERSION
  write_hash(keys.post(post.id), changes)
  for field, value in pairs(changes) do post[field] = value end
  if post.state == 'published' then note_change(keys.changed_items(), post.id) end
end
