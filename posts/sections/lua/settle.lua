#!lua flags=allow-oom
-- One bounded step of bringing lists in line with sections. Readers check the section itself, so none waits for this.
-- Gives true if more remains.
local Paging = require('core/paging')
local Comments = require('posts/comments/record')
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')

local task, cursor = unpack(call('HRANDFIELD', keys.unsettled(), 1, 'WITHVALUES'))
if not task then return false end
local what, id = string.match(task, '(%a+) (%d+)')
local tag = (what == 'tag' or what == 'scheduled') and call('HGET', keys.section(id), 'from_tag')
local list = what == 'scheduled' and keys.scheduled() or tag and keys.tag_posts(tag)
  or what == 'thread' and keys.post_comments(id) or keys.section_posts(id)
local count = what == 'thread' and 100 or 20

local function take_from_tag(post)
  if Sections.of(post) or Visibility.is_merged(post) then return end
  local tags = {}
  for each in string.gmatch(post.tags, '[^ ]+') do tags[#tags + 1] = each ~= tag and each or nil end
  tags = table.concat(tags, ' ')
  if tags ~= post.tags then Lifecycle.change(post, {section = id, tags = tags}, {quietly = true}) end
end

local batch = Paging.entries_after(list, cursor ~= '' and cursor or nil, count)
if #batch == count then call('HSET', keys.unsettled(), task, batch[count].cursor) end
for _, entry in ipairs(batch) do
  if what == 'thread' then
    Comments.index(Comments.get(entry.id), true)
  elseif tag then
    take_from_tag(Posts.read(entry.id))
  else
    Lifecycle.change(Posts.read(entry.id), {}, {quietly = true})
  end
end
if #batch < count then call('HDEL', keys.unsettled(), task) end
return exists(keys.unsettled())
