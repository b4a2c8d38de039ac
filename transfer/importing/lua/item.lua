#!lua
-- Stores or updates an imported post, comment, poll answer or merge. args: as `steps.py` gives them, or absent.
local Images = require('core/images')
local NewComments = require('posts/comments/create')
local Items = require('posts/items')
local Lifecycle = require('posts/lifecycle')
local Merging = require('posts/merging')
local Answers = require('posts/polls/answers')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local Synonyms = require('posts/tags/synonyms')
local Visibility = require('posts/visibility')
local Ledger = require('posts/votes/ledger')
local Pins = require('moderation/curation/pins')
local Aliases = require('transfer/importing/aliases')
local Tracking = require('transfer/importing/tracking')
local ImportedVotes = require('transfer/importing/votes')

-- The order is part of what is stored.
local COMMENT_FIELDS = {'userId', 'text', 'deleted', 'removed', 'state'}
local POST_FIELDS = {'userId', 'text', 'deleted', 'removed', 'title', 'url', 'tags', 'language', 'threadRemoved', 'state', 'section', 'publishAt', 'locked',
  'pinnedTo'}
local ERASED_POST = {deleted = '1', text = '', title = '', slug = 'deleted', url = '', canonical = '', domain = '', tags = ''}

local QUIETLY = {quietly = true}

local entry, wanted, add, update = Tracking.read(), args.fields or {deleted = '1'}, {}, {}

local function name_of(user_id) return call('HGET', keys.user(user_id), 'username') end

-- As it is tracked: empty for one that is published.
local function state_of(item) return item.state ~= 'published' and item.state or '' end

-- The fields that a new post and a new comment share.
local function new_item(kind)
  local item, mentions = args.extra, Tracking.mentions()
  wanted.userId = Tracking.member(args.author)
  wanted.slug = item.slug or wanted.slug
  for name, value in pairs(wanted) do item[name] = value end
  if Tracking.has_left(wanted.userId) then -- they may have asked for erasure
    for name, value in pairs(kind == 'post' and ERASED_POST or {deleted = '1', text = ''}) do item[name] = value end
  end
  item.id, item.author, item.mentions = Tracking.new_id(keys.last_item_id(), 'items'), name_of(wanted.userId), mentions
  item.createdTime, item.editedTime = item.createdTime or args.time, args.edited
  if args.short_id and call('HSETNX', keys.short_ids(kind), args.short_id, item.id) == 1 then item.shortId = args.short_id end
  Images.register_all_lazily(args, '/' .. kind .. 's/' .. item.id)
  return item, {id = item.id}
end

local function count_tags(post) Tracking.count('taggings', select(2, string.gsub(post.tags, '[^ ]+', ''))) end

local function section_id() return args.section and (Tracking.id_of(args.section) or refuse('orphan', {parent = args.section})) end

local function set_pin(post, place)
  if place == '' or not Visibility.is_listed(post) then return Pins.remove(post.id) end
  local is_in_section = Sections.of(post) ~= nil and (place == 'section' or Visibility.is_restricted(post))
  Tracking.result.unpinned = not Pins.add(post, is_in_section, {tag = '', label = ''}) or nil
end

function add.post()
  wanted.section = section_id()
  local fields, new = new_item('post')
  fields.state, fields.tags = fields.state or 'published', Synonyms.resolve(fields.tags)
  fields.publishedTime = fields.publishedTime or fields.state == 'published' and args.time or nil
  fields.modifiedTime = fields.modifiedTime or args.edited or args.time
  local post = Posts.create({id = fields.userId, username = fields.author}, fields.kind, fields.state, fields)
  local votes, base = ImportedVotes.update(post, new)
  Posts.write(post, {
    baseScore = base, score = base + votes,
    upvotes = call('ZCARD', keys.post_upvotes(post.id)), downvotes = call('ZCARD', keys.post_downvotes(post.id)),
  })
  Lifecycle.add(post, QUIETLY)
  count_tags(post)
  if (args.pinned or '') ~= '' then set_pin(post, args.pinned) end
  wanted.state, wanted.publishAt, wanted.pinnedTo = state_of(post), post.publishAt, args.pinned
  Tracking.changes(new, POST_FIELDS, wanted)
  return new
end

function add.comment()
  if args.is_last_try and args.post and not Tracking.id_of(args.parent) then args.parent = args.post end
  local parent_id = Tracking.parent_id()
  local post_id = Items.get(keys.comment(parent_id), 'postId')
  local post = Posts.read(post_id or parent_id) or refuse('no_such_post')
  if post_id and tonumber(Items.get(keys.comment(parent_id), 'depth')) >= settings.MAX_REPLY_DEPTH then
    parent_id = Items.get(keys.comment(parent_id), 'parentId') -- it stands beside the deepest
  end
  local parent = NewComments.parent_in(post, post_id and parent_id)
  local comment, new = new_item('comment')
  comment.postId, comment.parentId, comment.depth = post.id, parent and parent.id, parent and parent.depth + 1 or 0
  local votes, base = ImportedVotes.update(comment, new)
  comment.score, comment.baseScore = base + votes, base
  for _, name in ipairs({'deleted', 'removed', 'mentions', 'baseScore'}) do
    if comment[name] == '' or tostring(comment[name]) == '0' then comment[name] = nil end
  end
  write_hash(keys.comment(comment.id), comment)
  Lifecycle.add(comment, QUIETLY)
  wanted.state = state_of(comment)
  Tracking.changes(new, COMMENT_FIELDS, wanted)
  return new
end

function add.answer()
  local poll = Posts.read(Tracking.parent_id())
  if not poll or poll.kind ~= 'poll' then refuse('no_such_poll') end
  local id = Answers.create(poll.id, args.text, Tracking.new_id(keys.last_item_id(), 'items'), args.votes)
  call('RPUSH', keys.poll_answers(poll.id), id)
  for _, voter in ipairs(args.voters) do
    if Tracking.member_id(voter) then call('SADD', keys.answer_voters(id), Tracking.member_id(voter)) end
  end
  call('HSET', keys.answer(id), 'baseVotes', args.votes - call('SCARD', keys.answer_voters(id)))
  return {id = id}
end

-- The source's score has whatever the duplicates add to it already, so merging or freeing them must not move it.
local function keeping_score(post, change)
  local score = post.score
  change()
  if tonumber(post.score) ~= tonumber(score) then Ledger.rescore(post, {baseScore = (post.baseScore or 0) + score - post.score}) end
end

local function set_merged(post, main, is_merged) keeping_score(main, function() Merging.set(post, main, is_merged, QUIETLY) end) end

-- Nil if it can't take this post.
local function merge_target(post)
  local main = Posts.read(Tracking.parent_id())
  if Visibility.is_merged(main) then main = Posts.read(main.mergedInto) end
  return Visibility.is_listed(main) and main.id ~= post.id and Sections.of(main) == Sections.of(post) and main or nil
end

local function merge(post, main)
  for id in string.gmatch(post.merged or '', '%d+') do -- a duplicate's own duplicates go with it
    set_merged(Posts.read(id), post, false)
    set_merged(Posts.read(id), main, true)
  end
  set_merged(post, main, true)
end

function add.merge()
  local post = Posts.read(Tracking.id_of(args.post) or refuse('orphan', {parent = args.post}))
  local main = merge_target(post) or refuse('not_mergeable')
  if not Visibility.is_merged(post) then merge(post, main) end
  return {id = post.id, set = main.id}
end

function update.merge()
  local post = Posts.read(entry.id)
  local main = not args.absent and merge_target(post)
  if main and (main.id == entry.set or main.id == post.mergedInto) then return end
  -- Its post has gone, and freed it. If that comes back, this counts as a new merge.
  entry.is_over = not main
  if post.mergedInto ~= entry.set then return main and Tracking.keep('merge') end
  if not Tracking.note('changed') then return end
  set_merged(post, Posts.read(post.mergedInto), false)
  if main then
    merge(post, Posts.read(main.id))
    entry.set = main.id
  end
end

function update.answer()
  local key = keys.answer(entry.id)
  if args.own_id or not exists(key) or tonumber(call('HGET', key, 'votes')) >= args.votes or not Tracking.note('changed') then return end
  write_hash(key, {votes = args.votes, baseVotes = args.votes - call('SCARD', keys.answer_voters(entry.id))})
end

-- What changes in a post and a comment alike.
local function item_changes(item, names)
  if args.has_time and tonumber(args.key) and math.abs(item.createdTime - args.time) > 60 then refuse('other_source') end
  if args.stays_gone and Visibility.is_gone(item) then return {} end
  if item.erased or (item.deleted == '1' and Tracking.has_left(item.userId)) then return {} end
  wanted.userId = Tracking.member_id(args.author)
  wanted.state = args.extra and state_of(args.extra)
  local changes = Tracking.changes(entry, names, wanted, setmetatable({state = state_of(item)}, {__index = item}))
  if changes.state then
    changes.state, changes.heldFor, changes.stateTime = args.extra.state or 'published', args.extra.heldFor, args.extra.stateTime
    if changes.state == 'published' and not item.postId then changes.publishedTime = item.publishedTime or args.time end
  end
  local name = name_of(changes.userId or item.userId)
  changes.author = name ~= item.author and name or nil
  if changes.text then changes.mentions, changes.editedTime = Tracking.mentions(), args.edited or NOW end
  if not (next(changes) and Tracking.note('changed')) then return {} end
  if changes.text then Images.register_all_lazily(args, (item.postId and '/comments/' or '/posts/') .. item.id) end
  return changes
end

local function score_changes(item)
  if args.absent then return nil end
  local votes, base = ImportedVotes.update(item, entry)
  local has_changed = base ~= 0 or Tracking.result.outcome == 'changed'
  if has_changed and Tracking.note('changed') then return {baseScore = (item.baseScore or 0) + base, score = item.score + base + votes} end
end

function update.post()
  local post = read_hash(keys.post(entry.id)) or refuse('other_source')
  -- In a rehearsal, a section that is yet to come has no id.
  wanted.section = not args.absent and (args.dry and args.section and (Tracking.id_of(args.section) or 'new') or section_id() or '') or nil
  wanted.publishAt, wanted.pinnedTo = args.extra and args.extra.publishAt, args.pinned
  post.pinnedTo = post.pinned == '1' and (call('HEXISTS', keys.pins(), post.id) == 1 and 'site' or 'section') or nil
  local changes = item_changes(post, POST_FIELDS)
  local pin = changes.pinnedTo
  post.pinnedTo, changes.pinnedTo = nil, nil
  -- What the source has since moved out of public view leaves it here too, whatever was done here meanwhile.
  if Tracking.result.kept.section and not Sections.admits(Sections.of(wanted)) and Tracking.note('changed') then
    changes.section, Tracking.result.kept.section = wanted.section, nil
  end
  if wanted.kind == 'poll' and post.kind ~= 'poll' and Tracking.note('changed') then changes.kind = 'poll' end
  if changes.title then changes.slug = wanted.slug end
  if changes.url then changes.canonical, changes.domain, changes.kind = wanted.canonical, wanted.domain, wanted.kind end
  if next(changes) then
    changes.modifiedTime = NOW
    keeping_score(post, function() Lifecycle.change(post, changes, QUIETLY) end)
  end
  if pin then set_pin(post, pin) end
  changes = score_changes(post)
  if changes then
    Ledger.rescore(post, changes)
    Lifecycle.change(post, {}, QUIETLY)
  end
  count_tags(post)
end

function update.comment()
  local comment = Items.read(keys.comment(entry.id)) or refuse('other_source')
  local changes = item_changes(comment, COMMENT_FIELDS)
  if next(changes) then Lifecycle.change(comment, changes, QUIETLY) end
  changes = score_changes(comment)
  if changes then Lifecycle.change(comment, changes, QUIETLY) end
end

if entry then update[args.type]() elseif Tracking.note('added') then entry = add[args.type]() else return Tracking.result end
Aliases.note(args.type, entry.id)
if entry.is_over then Tracking.forget() else Tracking.save(entry) end
return Tracking.result
