-- What other servers are told of the life cycle's events.
local Site = require('core/site')
local Users = require('accounts/actor')
local Items = require('posts/items')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')
local Arrivals = require('federation/incoming/arrivals')
local Letters = require('federation/outgoing/letters')

local On = {}

local function key_of(item) return (item.postId and keys.comment or keys.post)(item.id) end

-- Where other servers may have an item, if they may: its `group` (a section's id, or 0), and a mirror's `peer` and `inbox`.
local function place_of(item, even_if_thread_is_gone)
  local post = item and (item.postId and Posts.read(item.postId) or item)
  if not (post and Visibility.is_shown(item)) or Visibility.is_restricted(post) then return nil end
  if not (even_if_thread_is_gone or Visibility.has_shown_thread(post)) then return nil end
  local section = Sections.of(post) or 0
  local is_local, peer, inbox = unpack(call('HMGET', keys.section(section), 'local', 'mirror_id', 'mirror_inbox'))
  if is_local == '1' then return nil end
  if (peer or '') == '' then return {group = tonumber(section)} end
  return {group = tonumber(section), peer = peer, inbox = inbox}
end

-- What has left must be taken back from there, whatever has become of its section since.
local function sent_to(item)
  local group, peer, inbox = string.match(Items.get(key_of(item), 'sentTo') or '', '(%d+) ?(%S*) ?(%S*)')
  if not group then return nil end
  return peer == '' and {group = tonumber(group)} or {group = tonumber(group), peer = peer, inbox = inbox}
end

-- The ids of the remote users whom it names.
local function named_in(item)
  local ids = {}
  for name in string.gmatch(item.mentions or '', '[^ ]+@[^ ]+') do ids[#ids + 1] = tonumber(call('GET', keys.user_id_by_name(string.lower(name)))) end
  return #ids > 0 and ids or nil
end

local function tell(type, item, place, letter)
  letter.type, letter.kind, letter.item, letter.named = type, item.postId and 'comment' or 'post', tonumber(item.id), named_in(item)
  letter.group, letter.peer, letter.inbox = place.group, place.peer, place.inbox
  Letters.add(letter)
end

-- A deletion goes out in its author's name, if there is a key or an activity of theirs to do that with.
local function is_deletion(change)
  local item = change.item
  if item.deleted ~= '1' then return false end
  local name, status = unpack(call('HMGET', keys.user(item.userId), 'username', 'status'))
  if Users.is_remote(name) then return change.fields.activityId ~= nil end
  return status ~= 'closed' or exists(keys.closed_actor(item.userId))
end

local function send(change, place, is_moved)
  local item, before, original = change.item, change.before, Arrivals.of(change.item).activityId
  if before and not change.is_first then
    tell(before.deleted == '1' and 'Delete' or 'Remove', item, place, {undo = true, moved = is_moved, original = original})
    original = original and original .. '#again'
  end
  tell('Create', item, place, {original = original})
  call('HSET', Items.open(key_of(item)), 'sentTo', table.concat({place.group, place.peer, place.inbox}, ' '))
end

local function follow(change)
  if not Site.federates() then return end
  local item, before, fields = change.item, change.before, change.fields
  -- What is older than federation here was never sent, but may have been fetched.
  local was, is = before and (sent_to(item) or place_of(before, true)), place_of(item)
  local origin = change.origin or Arrivals.of(item)
  -- A mirror's community has what remote people wrote there already.
  if origin.federatedId and (origin.bytes or Users.is_remote(call('HGET', keys.user(item.userId), 'username'))) then
    was, is = was and not was.peer and was, is and not is.peer and is
  end

  local is_moved = was and is and not item.postId and was.group ~= is.group
  if is_moved and change.quietly then return end
  local is_closed_off = not item.postId and (Visibility.is_restricted(item) or tonumber(Sections.of(item) or 0) ~= (was or {}).group)
  if was and (is_closed_off or not Visibility.is_shown(item)) then
    local letter = {moved = is_moved or nil, original = fields.activityId, address = origin.bytes and origin.federatedId}
    tell(is_deletion(change) and 'Delete' or 'Remove', before, was, letter)
    call('HDEL', Items.open(key_of(item)), 'sentTo')
  end
  if change.quietly or not is then return end
  if is_moved or not was then
    send(change, is, is_moved or nil)
  elseif fields.title or fields.text or fields.url then
    tell('Update', item, is, {original = fields.activityId})
  end
end

function On.ItemPublished(change) follow(change) end
function On.ItemChanged(change) follow(change) end
function On.ItemWithdrawn(change) follow(change) end

function On.Voted(vote)
  local id = tostring(vote.voter_id)
  if Users.is_remote(vote.voter_name) or id == vote.item.userId or not Site.federates() then return end
  local place, status, keeps_votes = place_of(vote.item), unpack(call('HMGET', keys.user(id), 'status', 'keepsVotes'))
  if not place or keeps_votes or (status == 'closed' and not exists(keys.closed_actor(id))) then return end
  local is_cast = vote.value ~= 0 and not vote.is_uncounted and id == tostring(args.actor) -- not by an import
  local value = is_cast and vote.value or (vote.value == 0 and not vote.was_uncounted and vote.earlier)
  if not value or value == 0 then return end
  tell(value > 0 and 'Like' or 'Dislike', {id = vote.item.id, postId = vote.item.postId}, place, {actor = tonumber(id), undo = not is_cast})
end

local function tell_of_switch(type, event)
  local post = Site.federates() and Posts.read(event.id)
  local place = post and place_of(post)
  if place and not place.peer then tell(type, {id = post.id}, place, {undo = not event.is_on}) end
end

function On.Locked(event) tell_of_switch('Lock', event) end
function On.Pinned(event) tell_of_switch('Pin', event) end

return On
