-- Creating, publishing and revising a post of any kind.
local Events = require('core/events')
local Listing = require('posts/listing')
local Posts = require('posts/record')
local Timelines = require('posts/timeline/deliver')
local Ledger = require('posts/votes/ledger')
local Inbox = require('accounts/inbox/inbox')
local Push = require('core/push')
local Holding = require('posts/holding/holding')
local Synonyms = require('posts/tags/synonyms')

local Lifecycle = {}

function Lifecycle.create(author, kind, state, fields)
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

local function make_public(post, present)
  Listing.remove(post)
  Ledger.record_post_vote(post.userId, post, 1, 0)
  Posts.write(post, {state = 'published', publishedTime = NOW, modifiedTime = NOW, tags = Synonyms.resolve(post.tags)})
  Listing.add(post, present)
  Timelines.deliver({post.userId}, post) -- its author must not wait for the fan-out
end

function Lifecycle.publish(post)
  make_public(post, now)
  Holding.index(post)
  Posts.note_change(post.id)
  Push.send('posts', 'post', {id = tonumber(post.id)})
  Events.emit('PostCreated', {post_id = tonumber(post.id)})
end

-- For bulk loading, where `now` is the post's own time. No event is emitted.
function Lifecycle.publish_old(post) make_public(post, real_now) end

function Lifecycle.set_duplicates(main, ids)
  local links = {}
  for id in string.gmatch(ids, '%d+') do links[#links + 1] = call('HGET', keys.post(id), 'canonical') end
  Lifecycle.revise(main, {merged = ids, mergedLinks = table.concat(links, ' ')})
end

-- A post that leaves the lists must not take its duplicates' discussions with it.
local function free_duplicates(main)
  for id in string.gmatch(main.merged, '%d+') do Lifecycle.revise(Posts.read(id), {mergedInto = ''}) end
  Posts.write(main, {merged = '', mergedLinks = '', mergedComments = 0, threadVersion = VERSION})
  Ledger.change_inherited(main, 0 - (main.inherited or 0))
end

-- Applies changes that may move a post into or out of its lists.
function Lifecycle.revise(post, changes)
  changes.modifiedTime, changes.tags = NOW, Synonyms.resolve(changes.tags or post.tags)
  if changes.deleted == '1' then call('HDEL', keys.post(post.id), 'corrections') end
  Listing.remove(post)
  Posts.change(post, changes)
  Listing.add(post)
  Holding.index(post)
  if (post.merged or '') ~= '' and not Posts.is_listed(post) then free_duplicates(post) end
  if changes.canonical and Posts.is_merged(post) then
    local main = Posts.read(post.mergedInto)
    Lifecycle.set_duplicates(main, main.merged)
  end
  if not Posts.is_listed(post) and call('ZREM', keys.open_suggestions(), post.id) == 1 then call('DEL', keys.suggestions(post.id)) end
  if Posts.is_gone(post) or post.state == 'held' then Inbox.review_place(post.id) end
  if post.state == 'published' then Events.emit('PostChanged', {post_id = tonumber(post.id)}) end
end

function Lifecycle.check_new_link(post, changes)
  if not changes.url then return end
  if changes.canonical ~= post.canonical then
    Listing.refuse_duplicate(changes.canonical, post.id)
    Listing.refuse_removed_link(changes.canonical, post.id)
  end
  changes.kind = changes.url == '' and 'diary' or 'link'
end

return Lifecycle
