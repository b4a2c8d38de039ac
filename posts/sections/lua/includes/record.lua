-- Who may enter a section, and write in it. `models.py` says the same for Python.
local Events = require('core/events')
local Users = require('accounts/actor')

local Sections = {}

function Sections.has_id(ids, id) return string.find(' ' .. (ids or '') .. ' ', ' ' .. id .. ' ', 1, true) ~= nil end

-- The id of a post's section, or nil.
function Sections.of(post) return post and post.section ~= '' and post.section or nil end

-- How far its posts go: nil for everywhere, `aside` for all but the front page, `restricted` for its own lists alone.
function Sections.reach(id)
  if not id then return nil end
  local visibility, on_front = unpack(call('HMGET', keys.section(id), 'visibility', 'on_front'))
  return visibility ~= 'public' and 'restricted' or on_front ~= '1' and 'aside' or nil
end

-- Without `user_id`, whether visitors may enter.
function Sections.admits(id, user_id)
  local visibility = not id and 'public' or call('HGET', keys.section(id), 'visibility')
  if visibility == 'public' or not user_id then return visibility == 'public' end
  local role, listed_in, applies, name = unpack(call('HMGET', keys.user(user_id), 'role', 'sections', 'application', 'username'))
  return not (applies or Users.is_remote(name or '')) and (visibility == 'members' or role == 'admin' or Sections.has_id(listed_in or '', id))
end

function Sections.counts_remote_votes(id) return call('HGET', id and keys.section(id) or keys.site_settings(), 'remote_votes') == '1' end

function Sections.is_moderator(id, user)
  if Users.is_staff(user) then return Sections.admits(id, user.id) end
  return id ~= nil and Sections.has_id(user.moderates, id)
end

-- As this user finds it. A private one that is listed is found by all members.
function Sections.get(id, user)
  local section = read_hash(keys.section(id))
  if not (section and (section.listed == '1' or Sections.admits(section.id, user.id))) then refuse('no_such_section') end
  return section
end

function Sections.bar_of(id, user_id)
  local stored = call('HGET', keys.section_bars(id), user_id)
  local bar = stored and cjson.decode(stored)
  return bar and bar.ends > now and bar or nil
end

-- Why they can't write there, as the arguments of `refuse`, or nil. `is_post` is for starting a thread.
function Sections.obstacle(id, user, is_post)
  if not id then return nil end
  if not Sections.admits(id, user.id) then return 'no_such_section' end
  local archived, moderators_only = unpack(call('HMGET', keys.section(id), 'archived', 'moderators_only'))
  local bar = Sections.bar_of(id, user.id)
  if archived == '1' then return 'section_archived' end
  if bar then return 'barred', {ends = bar.ends, reason = bar.reason} end
  if is_post and moderators_only == '1' and not Sections.is_moderator(id, user) then return 'moderators_only' end
end

function Sections.refuse_unless_writable(id, user, is_post)
  local name, facts = Sections.obstacle(id, user, is_post)
  if name then refuse(name, facts) end
end

-- Leaves it to `settle.lua` to bring the lists in line, from the start. `what` is section, thread, tag or scheduled.
function Sections.unsettle(what, id)
  if not exists(keys.unsettled()) then Events.emit('ListsUnsettled', {since = now}) end
  call('HSET', keys.unsettled(), what .. ' ' .. id, '')
end

return Sections
