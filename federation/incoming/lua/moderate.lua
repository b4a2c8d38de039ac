#!lua flags=allow-oom
-- What moderators on another server did: those of a mirrored community, or of an item's own host. They can't undo what was decided here.
-- args: action (remove, lock, pin or bar), is_on, by? (a community's name; only those write into the log), reason, and id; or section, user and ends
local Users = require('accounts/actor')
local Comments = require('posts/comments/record')
local Items = require('posts/items')
local Posts = require('posts/record')
local SectionLog = require('posts/sections/log')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')
local Inbox = require('notifications/inbox')
local Removal = require('moderation/content/removal')
local Pins = require('moderation/curation/pins')
local Weight = require('moderation/reports/weight')

local actions, is_on = {}, args.is_on

local function log(event, item)
  return SectionLog.write(Posts.section_of(item.id), {username = args.by}, event, {id = item.id}, args.reason, item.userId)
end

local function may_decide(item, field, is_in_force)
  local key = (item.postId and keys.comment or keys.post)(item.id)
  local decider = Items.get(key, field)
  if is_in_force == is_on or decider == 'staff' or (is_in_force and decider ~= 'origin') then return false end
  item[field] = 'origin'
  return call('HSET', Items.open(key), field, 'origin')
end

function actions.remove()
  local item = Posts.read(args.id) or Comments.get(args.id)
  local kind = item.postId and 'comment' or 'post'
  local key = Items.open((item.postId and keys.comment or keys.post)(item.id))
  if is_on and args.by then call('HSET', key, 'removedThere', args.by) else call('HDEL', key, 'removedThere') end
  if not may_decide(item, 'removedBy', item.removed == '1') then return end
  Removal.set_item_removed(item, is_on)
  if is_on then Weight.settle(kind, item.id, true) end
  if not args.by then return end
  local event = (is_on and 'removed_' or 'restored_') .. kind
  local entry, write = log(event, item), item.postId and Comments.write or Posts.write
  write(item, {removalReason = is_on and args.reason or '', removalEntry = is_on and entry or ''})
  Inbox.add(item.userId, {kind = 'moderation', post = item.postId or item.id, event = event, reason = args.reason})
end

function actions.lock()
  local post = Posts.read(args.id)
  if not may_decide(post, 'lockedBy', post.locked == '1') then return end
  Posts.write(post, {locked = is_on and '1' or '0'})
  log(is_on and 'locked_post' or 'unlocked_post', post)
end

function actions.pin()
  local post = Posts.read(args.id)
  local is_pinned = call('SISMEMBER', keys.section_pins(post.section), post.id) == 1
  if is_pinned == is_on or call('HEXISTS', keys.pins(), post.id) == 1 then return end
  if is_pinned and call('HGET', keys.post(post.id), 'pinnedBy') ~= 'origin' then return end
  local is_done = not is_on and Pins.remove(post.id) or (is_on and Visibility.is_listed(post) and Pins.add(post, true, {label = ''}))
  if is_done and is_on then call('HSET', keys.post(post.id), 'pinnedBy', 'origin') end
  if is_done then log(is_on and 'pinned_post' or 'unpinned_post', post) end
end

function actions.bar()
  local user, earlier = Users.get(args.user), Sections.bar_of(args.section, args.user)
  -- Remote people write here only through the community, which keeps them out itself.
  if Users.is_remote(user.username) or (earlier and not earlier.by_origin) or not (is_on or earlier) then return end
  if is_on then
    call('HSET', keys.section_bars(args.section), user.id, cjson.encode({ends = args.ends, reason = args.reason, by_staff = false, by_origin = true}))
  else
    call('HDEL', keys.section_bars(args.section), user.id)
  end
  local event = is_on and 'barred' or 'unbarred'
  SectionLog.write(args.section, {username = args.by}, event, {name = user.username}, args.reason, user.id)
  Inbox.add(user.id, {kind = 'section', section = tostring(args.section), event = event, reason = args.reason})
end

actions[args.action]()
