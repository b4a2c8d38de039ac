-- A section's list and its moderators. The user's record has them too, so that a request needs no further read.
local Events = require('core/events')
local Push = require('core/push')
local Sections = require('posts/sections/record')

local Membership = {}

local function set_id(user_id, field, id, is_in)
  local stored, ids = call('HGET', keys.user(user_id), field) or '', {}
  for each in string.gmatch(stored, '%d+') do ids[#ids + 1] = each ~= id and each or nil end
  ids[#ids + 1] = is_in and id or nil
  if #ids > 0 then call('HSET', keys.user(user_id), field, table.concat(ids, ' ')) else call('HDEL', keys.user(user_id), field) end
  return Sections.has_id(stored, id) ~= is_in
end

-- These two tell whether anything changed.

function Membership.set_moderator(id, user_id, is_moderator)
  call(is_moderator and 'SADD' or 'SREM', keys.section_moderators(id), user_id)
  if is_moderator then Membership.set_member(id, user_id, true) end
  return set_id(user_id, 'moderates', id, is_moderator)
end

function Membership.set_member(id, user_id, is_member)
  call('ZREM', keys.section_requests(id), user_id)
  if not set_id(user_id, 'sections', id, is_member) then return false end
  if is_member then
    call('ZADD', keys.section_members(id), NOW, user_id)
    return true
  end
  Membership.set_moderator(id, user_id, false)
  call('ZREM', keys.section_members(id), user_id)
  if not Sections.admits(id, user_id) then call('SREM', keys.followed_sections(user_id), id) end
  Push.recheck()
  Events.tell_listeners('LeftSection', {user_id = user_id})
  return true
end

return Membership
