-- What can be reported or moderated: a post, comment, message, private message or user.
local Users = require('accounts/actor')
local Items = require('posts/items')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')

local Targets = {}

local KEYS_OF = {post = keys.post, comment = keys.comment, message = keys.message, user = keys.user, private = keys.private_message}

function Targets.read(kind, id)
  local item = Items.read(KEYS_OF[kind](id))
  if item and kind == 'private' then item.author = call('HGET', keys.user(item.userId), 'username') end
  return item
end

-- The id of the member whom a report of this target is about.
function Targets.subject(kind, id)
  if kind == 'user' then return tostring(id) end
  local author = Items.get(KEYS_OF[kind](id), 'userId')
  local kept = not author and call('LINDEX', keys.evidence(kind, id), 0) -- of a message that has left its board
  return author or (kept and cjson.decode(kept).userId)
end

-- The id of its section, or nil if it belongs to the whole site.
function Targets.section_of(kind, id)
  if kind == 'post' or kind == 'comment' then return Posts.section_of(id) end
  if kind ~= 'message' then return nil end
  local kept = call('LINDEX', keys.evidence(kind, id), 0)
  return string.match(call('HGET', keys.message(id), 'channel') or kept and cjson.decode(kept).channel or '', '^section/(%d+)')
end

-- Whoever acts on a target starts here. Gives their record, and the target's section.
function Targets.moderator_of(kind, id)
  local moderator, section = Users.acting(), Targets.section_of(kind, id)
  local is_missing = (kind == 'post' or kind == 'comment') and not Items.exists(KEYS_OF[kind](id))
  if is_missing or not Sections.admits(section, moderator.id) then refuse('no_such_' .. kind) end
  if not Sections.is_moderator(section, moderator) then refuse('not_your_section') end
  return moderator, section
end

local function has_other_staff(moderator_id, section)
  for _, id in ipairs(call('SUNION', keys.role_holders('moderator'), keys.role_holders('admin'))) do
    if id ~= moderator_id and not Users.is_banned(Users.get(id)) and Sections.admits(section, id) then return true end
  end
  return false
end

-- Reports about any moderator are for the site's staff, and for the one whom they concern only if there is no other.
function Targets.may_decide(moderator, kind, id)
  local section, subject = Targets.section_of(kind, id), Targets.subject(kind, id)
  if not Sections.is_moderator(section, moderator) then return false end
  if Users.is_staff(moderator) then return subject ~= moderator.id or not has_other_staff(moderator.id, section) end
  return not (subject and Sections.is_moderator(section, Users.get(subject)))
end

function Targets.refuse_if_about(moderator, kind, id)
  if not Targets.may_decide(moderator, kind, id) then refuse(Users.is_staff(moderator) and 'own_case' or 'case_for_staff') end
end

-- A section's moderators can't undo what the site's staff did. `field` has who last decided, and `is_in_force` what.
function Targets.refuse_if_overruled(moderator, kind, item, field, is_in_force)
  local decider = not Users.is_staff(moderator) and (Items.get(KEYS_OF[kind](item.id), field) or '')
  if decider == 'staff' or (decider and is_in_force and decider ~= 'section') then refuse('overruled') end
end

function Targets.note_decider(moderator, kind, item, field, is_in_force)
  Targets.refuse_if_overruled(moderator, kind, item, field, is_in_force)
  item[field] = Users.is_staff(moderator) and 'staff' or 'section'
  call('HSET', Items.open(KEYS_OF[kind](item.id)), field, item[field])
end

-- For an action that would close the target's reports along the way.
function Targets.refuse_if_reported(moderator, kind, id)
  if exists(keys.reports(kind, id)) then Targets.refuse_if_about(moderator, kind, id) end
end

function Targets.close_case(kind, id)
  call('DEL', keys.reports(kind, id), keys.evidence(kind, id))
  return call('ZREM', keys.open_cases(), kind .. ' ' .. id) == 1
end

return Targets
