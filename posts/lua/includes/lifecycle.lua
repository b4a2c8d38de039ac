-- The one way in which a post or a comment comes, changes and goes.
local Events = require('core/events')
local Push = require('core/push')
local Comments = require('posts/comments/record')
local Holding = require('posts/holding/holding')
local Listing = require('posts/listing')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local Synonyms = require('posts/tags/synonyms')
local Visibility = require('posts/visibility')
local Ledger = require('posts/votes/ledger')

local Lifecycle = {}

local function copy(item)
  local copied = {}
  for field, value in pairs(item) do copied[field] = value end
  return copied
end

-- Files it under its section, as that now stands.
local function place(post, changes)
  local earlier, id = Sections.of(post), Sections.of(changes.section and changes or post)
  if earlier and earlier ~= id then call('ZREM', keys.section_posts(earlier), post.id) end
  if id then call('ZADD', keys.section_posts(id), post.id, post.id) end
  if earlier or id then changes.reach = Sections.reach(id) or '' end
  if changes.section and earlier ~= id then Push.recheck() end
  if Visibility.is_restricted(post) ~= Visibility.is_restricted(changes) and exists(keys.post_comments(post.id)) then
    Sections.unsettle('thread', post.id)
  end
end

-- These two store the changes, and bring the indexes in line. They tell whether it is published for the first time.

local function store_post(post, changes, before, how)
  if before then Listing.remove(before) end
  place(post, changes)
  if changes.state == 'published' and not post.publishedTime and tonumber(post.publishAt or 0) > now then changes.state = 'scheduled' end
  if changes.deleted == '1' then call('HDEL', keys.post(post.id), 'corrections') end
  -- Nobody will approve it now, and others' comments must not stay hidden with it.
  if (changes.deleted or post.deleted) == '1' and post.state == 'held' and post.publishedTime then changes.state = 'published' end
  if before and not how.quietly and (post.kind == 'news' or post.kind == 'poll') then Posts.note_modifier(post, changes) end
  if not how.quietly then changes.modifiedTime = NOW end
  changes.tags = Synonyms.resolve(changes.tags or post.tags)
  local is_first = (changes.state or post.state) == 'published' and not (post.publishedTime or changes.publishedTime)
  if is_first then
    changes.publishedTime = NOW
    Ledger.record_post_vote(post.userId, post, 1, 0)
  end
  if before and changes.threadRemoved then changes.threadVersion = VERSION end
  Posts.write(post, changes)
  Listing.add(post, how.quietly and real_now or now)
  if before then Listing.pass_on_link(before.canonical) end
  return is_first
end

local function store_comment(comment, changes, before, how)
  if before and changes.userId then call('ZREM', keys.user_comments(before.userId), comment.id) end
  local is_first = (changes.state or comment.state or 'published') == 'published' and (not before or comment.neverShown == '1')
  if is_first and before then changes.neverShown = '0' end
  if next(changes) then Comments.write(comment, changes) end
  Comments.index(comment, how.in_bulk)
  call('ZADD', keys.loose_threads(), 'GT', before and NOW or comment.createdTime, comment.postId)
  return is_first
end

-- What a post shows of its duplicates follows from what is public of them.
function Lifecycle.set_duplicates(main, ids, how)
  local links = {}
  for id in string.gmatch(ids, '%d+') do
    local duplicate = Posts.read(id)
    if Visibility.is_shown(duplicate) then links[#links + 1] = duplicate.canonical end
  end
  Lifecycle.change(main, {merged = ids, mergedLinks = table.concat(links, ' ')}, how)
  Comments.count_merged(main.id)
end

-- Its duplicates go with it, and so does an unpublished article that was made from it, which holds the same words.
local function follow_move(post, how)
  for id in string.gmatch(post.merged or '', '%d+') do Lifecycle.change(Posts.read(id), {section = post.section}, how) end
  local draft = Posts.read(call('GET', keys.converted_to(post.id)) or 0)
  if draft and draft.state ~= 'published' then Lifecycle.change(draft, {section = post.section}, how) end
end

local function follow_merges(post, before, how)
  if Sections.of(post) ~= Sections.of(before) then follow_move(post, how) end
  if Visibility.is_merged(post) and before.mergedInto == post.mergedInto then
    local main = Posts.read(post.mergedInto)
    Lifecycle.set_duplicates(main, main.merged, how)
  elseif (post.merged or '') ~= '' and not Visibility.is_listed(post) then
    -- A post that leaves the lists must not take its duplicates' discussions with it.
    for id in string.gmatch(post.merged, '%d+') do Lifecycle.change(Posts.read(id), {mergedInto = ''}, how) end
    Posts.write(post, {merged = '', mergedLinks = '', mergedComments = 0, threadVersion = VERSION})
    Ledger.change_inherited(post, 0 - (post.inherited or 0))
  end
end

local function transition(item, changes, before, how)
  local is_first = (item.postId and store_comment or store_post)(item, changes, before, how)
  if before and changes.userId then call('ZREM', keys.user_unlisted(before.userId), item.id) end
  if item.state == 'held' or (before and before.state == 'held') then Holding.index(item) end
  if before and not item.postId then follow_merges(item, before, how) end

  local was_shown, is_shown = before ~= nil and Visibility.is_shown(before), Visibility.is_shown(item)
  local payload = {kind = item.postId and 'comment' or 'post', item_id = tonumber(item.id), is_first = is_first}
  local change = {item = item, before = before, fields = changes, is_first = is_first, quietly = how.quietly, in_bulk = how.in_bulk}
  if how.quietly or not (was_shown or is_shown) then payload = nil end
  if is_shown and not was_shown then
    Events.emit('ItemPublished', payload, change)
  elseif was_shown and not is_shown then
    Events.emit('ItemWithdrawn', payload, change)
  else
    Events.emit('ItemChanged', payload, change)
  end
end

-- `how` may have `quietly`, for what is imported or derived: then no worker and no member hears of it.
function Lifecycle.change(item, changes, how) transition(item, changes, copy(item), how or {}) end

-- For a record that has just been made. `in_bulk` leaves the rest to the loader: timelines, and `Comments.count`.
function Lifecycle.add(item, how) transition(item, {}, nil, how or {}) end

return Lifecycle
