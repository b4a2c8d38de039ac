local Recent = require('core/recent')
local Items = require('posts/items')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')

local Posts = {}

local SUMMARY = {'id', 'kind', 'title', 'locked', 'userId', 'createdTime', 'publishedTime', 'heldFor', 'mentions',
  'score', 'baseScore', 'tags', 'domain', 'canonical', 'commentedTime', 'stateTime', 'credited',
  'mergedInto', 'merged', 'mergedLinks', 'inherited', 'uncounted', 'slowSeconds', 'publishAt', unpack(Visibility.FIELDS)}

-- What the rules need to know of a post, without its text, which may be long.
function Posts.read(id)
  local values, post = call('HMGET', keys.post(id), unpack(SUMMARY)), {}
  if not values[1] then return nil end
  for i, field in ipairs(SUMMARY) do post[field] = values[i] or nil end
  return post
end

-- For whoever is acting, a post in a section that they can't enter isn't there.
local function is_there(post) return post and Sections.admits(Sections.of(post), args.actor) end

function Posts.of_kind(id, kind, noun)
  local post = Posts.read(id)
  if not is_there(post) or post.kind ~= kind or Visibility.is_gone(post) then refuse('no_such_' .. noun) end
  return post
end

-- `or_waiting` also finds one that is held or scheduled.
function Posts.published(id, or_waiting)
  local post = Posts.read(id)
  local waits = post and (post.state == 'held' or post.state == 'scheduled')
  if not (is_there(post) and (Visibility.has_page(post) or (or_waiting and waits))) then refuse('no_such_post') end
  return post
end

-- The post whose page shows this one: itself, unless it was merged.
function Posts.main_id(id)
  local main_id = call('HGET', keys.post(id), 'mergedInto')
  return main_id and main_id ~= '' and main_id or tostring(id)
end

-- Outdates the cached copies. What can change who sees a post, or its words, goes through `Lifecycle.change`.
function Posts.write(post, changes)
  changes.version = VERSION
  write_hash(keys.post(post.id), changes)
  for field, value in pairs(changes) do post[field] = value end
end

-- The id of the section of a post or comment, or nil.
function Posts.section_of(id)
  return Sections.of({section = call('HGET', keys.post(Items.get(keys.comment(id), 'postId') or id), 'section')})
end

-- Lists a post or comment among the recent changes, which bulk loading leaves out.
function Posts.note_change(id)
  if Sections.admits(Posts.section_of(id)) then Recent.add(keys.changed_items(), id) end
end

-- `seen` is the `modifiedTime` that the sender's page showed, if they said. Their own changes since don't count.
function Posts.refuse_if_changed(post, seen)
  local time, by, from = unpack(call('HMGET', keys.post(post.id), 'modifiedTime', 'modifiedBy', 'modifiedFrom'))
  if not seen or seen == time then return end
  if not (by == tostring(args.actor) and (tonumber(seen) or 0) >= tonumber(from)) then refuse('changed_meanwhile') end
end

-- For a change to an article or a poll: notes since when nobody else has made one.
function Posts.note_modifier(post, changes)
  local time, by = unpack(call('HMGET', keys.post(post.id), 'modifiedTime', 'modifiedBy'))
  if by ~= tostring(args.actor) then changes.modifiedBy, changes.modifiedFrom = tostring(args.actor or ''), time end
end

-- A new record, for `Lifecycle.add`.
function Posts.create(author, kind, state, fields)
  local post = {
    id = fields.id or tostring(call('INCR', keys.last_item_id())), kind = kind, firstKind = kind, state = state,
    userId = author.id, author = author.username, bot = author.bot, url = '', canonical = '', domain = '', tags = '',
    score = 0, rank = 0, upvotes = 0, downvotes = 0, commentCount = 0, deleted = '0',
    createdTime = NOW, modifiedTime = NOW, version = VERSION, threadVersion = VERSION,
  }
  for field, value in pairs(fields) do post[field] = value end
  if (post.language or '') == '' then post.language = settings.LANGUAGE end
  write_hash(keys.post(post.id), post)
  return post
end

return Posts
