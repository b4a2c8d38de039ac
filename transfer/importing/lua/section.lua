#!lua
-- Stores or updates an imported section, with its list. args: as `steps.py` gives them
-- The order is part of what is stored.
local NewUsers = require('accounts/create')
local Membership = require('posts/sections/membership')
local SectionRecords = require('posts/sections/saving')
local Aliases = require('transfer/importing/aliases')
local Tracking = require('transfer/importing/tracking')

local FIELDS = {'name', 'title', 'description', 'icon', 'rules', 'visibility', 'listed', 'on_front', 'moderators_only', 'archived'}
local NARROWNESS = {public = 1, members = 2, private = 3}

local entry, wanted = Tracking.read(), args.fields

local function save(id, fields)
  local rules = {}
  for name, value in pairs(fields) do
    if string.find(name, '^rules') then rules[name], fields[name] = value, nil end
  end
  if fields.name and call('HGET', keys.section_names(), fields.name) ~= id then
    fields.name = NewUsers.free_name(fields.name)
    Tracking.result.renamed = fields.name ~= args.given_name and fields.name or nil
  end
  return SectionRecords.save(id, fields, rules)
end

local function add()
  entry = {set = ''}
  Tracking.changes(entry, FIELDS, wanted)
  for name, value in pairs(args.extra) do wanted[name] = value end
  wanted.id = Tracking.new_id(keys.last_section_id(), 'sections')
  entry.id = save(nil, wanted)
  for _, name in ipairs(args.former_names) do
    if not NewUsers.is_name_taken(name) then call('HSET', keys.section_names(), name, entry.id) end
  end
end

local function update()
  local here = read_hash(keys.section(entry.id))
  here.rules = call('HGET', keys.section_rules(entry.id), 'rules')
  local changes = Tracking.changes(entry, FIELDS, wanted, here)
  -- What the source has since closed is closed here too, whatever was done here meanwhile.
  if Tracking.result.kept.visibility and NARROWNESS[wanted.visibility] > NARROWNESS[here.visibility] then
    changes.visibility, Tracking.result.kept.visibility = wanted.visibility, nil
  end
  if next(changes) and Tracking.note('changed') then save(entry.id, changes) end
end

-- `entry.set` has the user ids of the last run, with an `m` after each moderator's.
local function update_list()
  local before, present, seen = {}, {}, {}
  for user_id, mark in string.gmatch(entry.set, '(%d+)(m?)') do before[user_id] = mark end
  for mark, members in pairs({[''] = args.members, m = args.moderators}) do
    for _, member in ipairs(members) do
      local user_id = Tracking.member_id(member)
      if user_id and present[user_id] ~= 'm' and call('HGET', keys.user(user_id), 'status') ~= 'closed' then present[user_id] = mark end
    end
  end
  for user_id, mark in pairs(present) do
    if mark ~= before[user_id] and Tracking.note('changed') then
      Membership.set_member(entry.id, user_id, true)
      if mark == 'm' or before[user_id] then Membership.set_moderator(entry.id, user_id, mark == 'm') end
    end
    seen[#seen + 1] = user_id .. mark
  end
  for user_id in pairs(before) do
    if not present[user_id] and Tracking.note('changed') then Membership.set_member(entry.id, user_id, false) end
  end
  table.sort(seen)
  entry.set = table.concat(seen, ' ')
end

if entry then update() elseif Tracking.note('added') then add() else return Tracking.result end
update_list()
for user_id, bar in pairs(not args.dry and read_hash(keys.section_bars(entry.id)) or {}) do
  if cjson.decode(bar).by_staff == nil then call('HDEL', keys.section_bars(entry.id), user_id) end -- it is an earlier run's
end
for member, bar in pairs(args.dry and {} or args.bars) do
  local user_id = Tracking.member_id(member)
  if user_id then call('HSETNX', keys.section_bars(entry.id), user_id, cjson.encode(bar)) end
end
Aliases.note('section', entry.id)
return Tracking.save(entry)
