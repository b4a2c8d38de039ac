#!lua flags=allow-oom
-- Gives the section to some of those who followed or muted its tag. args: id, tag, users
local Sections = require('posts/sections/record')

local id = tostring(args.id)
for _, user_id in ipairs(args.users) do
  if Sections.admits(id, user_id) then
    if call('SISMEMBER', keys.followed_tags(user_id), args.tag) == 1 then call('SADD', keys.followed_sections(user_id), id) end
    if call('SISMEMBER', keys.mutes(user_id), 'tag:' .. args.tag) == 1 then call('SADD', keys.mutes(user_id), 'section:' .. id) end
  end
end
