-- A picture is shown to those who may read a text that has it.
local Events = require('core/events')
local Items = require('posts/items')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')

local Sight = {}

local USES_LOOKED_AT = 100

local function may_read(item, post, viewer)
  local section = Sections.of(post)
  if not Sections.admits(section, viewer and viewer.id) then return false end
  if Visibility.is_shown(item) and (item == post or Visibility.has_shown_thread(post)) then return true end
  return viewer ~= nil and (item.userId == viewer.id or (item.state == 'draft' and not Visibility.is_gone(item)) or Sections.is_moderator(section, viewer))
end

-- Only an import notes a use in a conversation. `posts` can't read those, so it asks.
local function is_in_conversation(id, viewer)
  local question = {conversation_id = id, viewer = viewer, may_read = false}
  if viewer then Events.tell_listeners('AskedWhoReads', question) end
  return question.may_read
end

-- Also gives the paths of the uses that they may see. An upload goes by its owner's texts, so nobody else can bring it out.
function Sight.shows(uri, owner_id, viewer)
  local seen, is_in_a_text, is_shown = {}, false, viewer ~= nil and viewer.id == owner_id
  for _, path in ipairs(call('ZRANGE', keys.image_uses(uri), 0, USES_LOOKED_AT - 1)) do
    local conversation_id = string.match(path, '^/messages/(%d+)$')
    local id = not conversation_id and string.match(path, '^/%a+/(%d+)$')
    local item = id and not string.find(path, '^/users/') and (Visibility.read(keys.post(id)) or Visibility.read(keys.comment(id)))
    local post_id = item and Items.get(keys.comment(id), 'postId')
    local section = string.match(path, '^/in/(.+)')
    local is_seen = item and may_read(item, post_id and Visibility.read(keys.post(post_id)) or item, viewer)
      or not item and Sections.admits(section and call('HGET', keys.section_names(), section), viewer and viewer.id)
    if conversation_id then is_seen = is_in_conversation(conversation_id, viewer) end
    if is_seen then table.insert(seen, 1, path) end
    -- Every upload is listed under its owner's profile, whether or not that shows it.
    if not owner_id or (item and item.userId == owner_id) or not (item or string.find(path, '^/users/')) then
      is_in_a_text, is_shown = true, is_shown or is_seen
    end
  end
  local avatar, about = unpack(call('HMGET', keys.user(owner_id or 0), 'avatar', 'about'))
  return is_shown or not is_in_a_text or avatar == uri or string.find(about or '', uri, 1, true) ~= nil, seen
end

return Sight
