#!lua
-- Stores or updates an imported conversation or private message. Nobody is notified. args: as `steps.py` gives them, or absent.
local Images = require('core/images')
local Aliases = require('transfer/importing/aliases')
local Tracking = require('transfer/importing/tracking')

local MESSAGE_FIELDS = {'text', 'deleted', 'removed', 'hiddenFrom'}

local entry, hidden_from, steps = Tracking.read(), Tracking.member_id(args.hidden_from) or '', {}

local function write(key, fields)
  for name, value in pairs(fields) do
    local is_kept = value ~= '' or name == 'text' or name == 'mentions' or name == 'subject'
    if is_kept then call('HSET', key, name, value) else call('HDEL', key, name) end
  end
end

local function index(id)
  local conversation = read_hash(keys.conversation(id))
  local function set(key, belongs) return belongs and call('ZADD', key, conversation.lastTime, id) or call('ZREM', key, id) end
  for user_id in string.gmatch(conversation.members, '%d+') do set(keys.user_conversations(user_id), user_id ~= conversation.hiddenFrom) end
  set(keys.staff_conversations('open'), conversation.withStaff and not conversation.closed)
  set(keys.staff_conversations('waiting'), conversation.awaitsStaff)
  set(keys.staff_conversations('closed'), conversation.closed)
end

local function update_members(conversation)
  local ids, is_wanted = {}, {}
  for _, member in ipairs(args.members) do ids[#ids + 1], is_wanted[Tracking.member_id(member) or ''] = Tracking.member_id(member), true end
  if table.concat(ids, ' ') == conversation.members or conversation.withStaff or not Tracking.note('changed') then return end
  for user_id in string.gmatch(conversation.members, '%d+') do
    if not is_wanted[user_id] then
      call('ZREM', keys.user_conversations(user_id), conversation.id)
      call('ZADD', keys.left_conversations(user_id), conversation.lastTime, conversation.id)
    end
  end
  call('HSET', keys.conversation(conversation.id), 'members', table.concat(ids, ' '))
  index(conversation.id)
end

function steps.conversation()
  local here = entry and read_hash(keys.conversation(entry.id))
  if entry and not here then return end -- both members have left since
  if not entry and not Tracking.note('added') then return end
  local fields = args.extra
  if not entry then
    local members = {}
    for i, member in ipairs(args.members) do members[i] = Tracking.member(member) end
    entry = {id = Tracking.new_id(keys.last_private_id(), 'messages')}
    fields.id, fields.subject, fields.members, fields.lastTime = entry.id, args.subject, table.concat(members, ' '), args.time
    fields.withStaff, fields.closed = args.with_staff and 1 or nil, args.with_staff and args.closed and 1 or nil
    fields.hiddenFrom = hidden_from
  end
  local changes = Tracking.changes(entry, {'hiddenFrom'}, {hiddenFrom = hidden_from}, here)
  if not here or next(changes) and Tracking.note('changed') then
    write(keys.conversation(entry.id), here and changes or fields)
    index(entry.id)
  end
  if here then update_members(here) end
  Aliases.note('conversation', entry.id)
  Tracking.save(entry)
end

local function add_message(wanted)
  local conversation_id, message, mentions = Tracking.parent_id(), args.extra, Tracking.mentions()
  local last_time = call('HGET', keys.conversation(conversation_id), 'lastTime')
  for name, value in pairs(wanted) do message[name] = value end
  message.userId, message.conversationId = Tracking.member(args.author), conversation_id
  if Tracking.has_left(message.userId) then message.deleted, message.text = '1', '' end -- they may have asked for erasure
  local members = call('HGET', keys.conversation(conversation_id), 'members')
  if message.asStaff ~= '1' and not string.find(' ' .. members .. ' ', ' ' .. message.userId .. ' ', 1, true) then
    call('ZADD', keys.left_conversations(message.userId), args.time, conversation_id)
  end
  Images.register_all_lazily(args, '/messages/' .. conversation_id)
  message.id, message.createdTime, message.mentions = Tracking.new_id(keys.last_private_id(), 'messages'), args.time, mentions
  write(keys.private_message(message.id), message)
  call('ZADD', keys.conversation_messages(conversation_id), message.id, message.id)
  if tonumber(args.time) > tonumber(last_time) then
    call('HSET', keys.conversation(conversation_id), 'lastTime', args.time)
    index(conversation_id)
  end
  return {id = message.id}
end

function steps.message()
  local wanted = args.absent and {deleted = '1', text = ''} or args.fields
  wanted.hiddenFrom = not args.absent and hidden_from or nil
  local here = entry and read_hash(keys.private_message(entry.id))
  local conversation_id = Tracking.id_of(args.parent)
  if conversation_id and not exists(keys.conversation(conversation_id)) then return end -- both members have left since
  if entry and not here or not entry and not Tracking.note('added') then return end
  entry = entry or add_message(wanted)
  local changes = Tracking.changes(entry, MESSAGE_FIELDS, wanted, here)
  if next(changes) and Tracking.note('changed') then write(keys.private_message(entry.id), changes) end
  Tracking.save(entry)
end

steps[args.type]()
return Tracking.result
