-- What other servers are told of the life cycle's events.
local Site = require('core/site')
local Users = require('accounts/actor')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')
local Letters = require('federation/outgoing/letters')

local On = {}

-- The group in which other servers may have an item: its section's id, or 0 for none. Nil if they may not.
local function group_of(item, is_withdrawn)
  local post = item and (item.postId and Posts.read(item.postId) or item)
  if not (post and Visibility.is_shown(item)) then return nil end
  local section = Sections.of(post)
  -- What left before its section was closed, or kept local, must still be taken back.
  if is_withdrawn and item.postId and exists(keys.follower_inboxes('section', section or 0)) then return tonumber(section or 0) end
  if Visibility.is_restricted(post) or not (is_withdrawn or Visibility.has_shown_thread(post)) then return nil end
  local is_local = section and call('HGET', keys.section(section), 'local') == '1'
  if is_local and not (is_withdrawn and exists(keys.follower_inboxes('section', section))) then return nil end
  return tonumber(section or 0)
end

-- The ids of the remote users whom it names.
local function named_in(item)
  local ids = {}
  for name in string.gmatch(item.mentions or '', '[^ ]+@[^ ]+') do ids[#ids + 1] = tonumber(call('GET', keys.user_id_by_name(string.lower(name)))) end
  return #ids > 0 and ids or nil
end

local function tell(type, item, group, more)
  more = more or {}
  more.type, more.kind, more.item, more.group, more.named = type, item.postId and 'comment' or 'post', tonumber(item.id), group, named_in(item)
  Letters.add(more)
end

-- A deletion goes out in its author's name, if there is a key or an activity of theirs to do that with.
local function is_deletion(change)
  local item = change.item
  if item.deleted ~= '1' then return false end
  local name, status = unpack(call('HMGET', keys.user(item.userId), 'username', 'status'))
  if Users.is_remote(name) then return change.fields.activityId ~= nil end
  return status ~= 'closed' or exists(keys.closed_actor(item.userId))
end

local function follow(change)
  if not Site.federates() then return end
  local item, before, fields = change.item, change.before, change.fields
  local was, is = group_of(before, true), group_of(item)
  local has_left = was and was ~= group_of(item, true)
  if has_left then tell(is_deletion(change) and 'Delete' or 'Remove', before, was) end
  if change.quietly or not is then return end
  if was ~= is then
    if before and not change.is_first then tell(before.deleted == '1' and 'Delete' or 'Remove', item, is, {undo = true}) end
    tell('Create', item, is)
  elseif fields.title or fields.text or fields.url then
    tell('Update', item, is)
  end
end

function On.ItemPublished(change) follow(change) end
function On.ItemChanged(change) follow(change) end
function On.ItemWithdrawn(change) follow(change) end

function On.Voted(vote)
  local id = tostring(vote.voter_id)
  if Users.is_remote(vote.voter_name) or id == vote.item.userId or not Site.federates() then return end
  local group, status, keeps_votes = group_of(vote.item), unpack(call('HMGET', keys.user(id), 'status', 'keepsVotes'))
  if not group or keeps_votes or (status == 'closed' and not exists(keys.closed_actor(id))) then return end
  local is_cast = vote.value ~= 0 and not vote.is_uncounted and id == tostring(args.actor) -- not by an import
  local value = is_cast and vote.value or (vote.value == 0 and not vote.was_uncounted and vote.earlier)
  if not value or value == 0 then return end
  tell(value > 0 and 'Like' or 'Dislike', {id = vote.item.id, postId = vote.item.postId}, group, {actor = tonumber(id), undo = not is_cast})
end

local function tell_of_switch(type, event)
  local post = Site.federates() and Posts.read(event.id)
  local group = post and group_of(post)
  if group then tell(type, {id = post.id}, group, {undo = not event.is_on}) end
end

function On.Locked(event) tell_of_switch('Lock', event) end
function On.Pinned(event) tell_of_switch('Pin', event) end

return On
