#!lua flags=allow-oom
local Fsck = require('core/fsck')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')

local records, members = Fsck.records, Fsck.members

function records.section(id)
  local name = call('HGET', keys.section(id), 'name')
  if not name then return Fsck.report(keys.section(id), 'is incomplete') end
  Fsck.expect_field(keys.section_names(), name, id)
  if tonumber(id) > tonumber(call('GET', keys.last_section_id()) or 0) then Fsck.expect_string(keys.last_section_id(), id) end
end

local function check_person(user_id, id)
  local listed_in, moderates = unpack(call('HMGET', keys.user(user_id), 'sections', 'moderates'))
  local list = keys.section_members(id)
  Fsck.expect_entry(list, user_id, Sections.has_id(listed_in or '', id) and (call('ZSCORE', list, user_id) or NOW))
  Fsck.expect_member(keys.section_moderators(id), user_id, Sections.has_id(moderates or '', id))
end

function records.user(user_id)
  for id in string.gmatch(call('HGET', keys.user(user_id), 'sections') or '', '%d+') do check_person(user_id, id) end
end
function members.section_members(user_id, _, id) check_person(user_id, id) end
function members.section_moderators(user_id, _, id) check_person(user_id, id) end

function records.post(post_id)
  local post = Posts.read(post_id)
  local id = Sections.of(post)
  if not id then return end
  if not exists(keys.section(id)) then return Fsck.report(keys.post(post_id), 'is in a section that is missing') end
  Fsck.expect_entry(keys.section_posts(id), post_id, post_id)
  if (post.reach or '') ~= (Sections.reach(id) or '') and call('HEXISTS', keys.unsettled(), 'section ' .. id) == 0 then
    Fsck.report(keys.post(post_id), 'is not listed as its section says', 'HSET', keys.unsettled(), 'section ' .. id, '')
  end
end

function members.section_posts(post_id, _, id)
  if call('HGET', keys.post(post_id), 'section') ~= id then Fsck.expect_entry(keys.section_posts(id), post_id, false) end
end

return Fsck.run()
