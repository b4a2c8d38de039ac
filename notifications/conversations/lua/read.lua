#!lua flags=no-writes
-- Conversations, with their members' names and what they are about. args: ids, viewer
local Items = require('posts/items')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local Conversations = require('notifications/conversations/conversations')

local found = {}
for _, id in ipairs(args.ids) do
  local conversation = read_hash(keys.conversation(id))
  if conversation then
    conversation.names = {}
    for user_id in string.gmatch(conversation.members, '%d+') do table.insert(conversation.names, call('HGET', keys.user(user_id), 'username')) end
    conversation.unread = call('ZCOUNT', keys.unread(args.viewer), -id, -id)
    if conversation.item then
      local item = Items.read(Conversations.item_key(conversation.item)) or {}
      local kind, item_id = string.match(conversation.item, '(%a+) (%d+)')
      local channel = kind == 'message' and call('HGET', keys.message(item_id), 'channel') or ''
      local section = (kind == 'post' or kind == 'comment') and Posts.section_of(item_id) or string.match(channel, '^section/(%d+)')
      conversation.isOutOfSight = not Sections.admits(section, args.viewer) or nil
      conversation.words = item.deleted ~= '1' and not conversation.isOutOfSight and (item.title or item.text or item.msg) or ''
    end
    found[#found + 1] = conversation
  end
end
return found
