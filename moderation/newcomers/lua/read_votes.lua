#!lua flags=no-writes
-- Some of a user's votes, as a list of item and author. args: user, count, viewer
local Items = require('posts/items')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')

local found = {}
for _, id in ipairs(call('HRANDFIELD', keys.ledger(args.user), args.count)) do
  local author = call('HGET', keys.post(id), 'userId') or Items.get(keys.comment(id), 'userId')
  local is_in_sight = author and Sections.admits(Posts.section_of(id), args.viewer)
  if is_in_sight and author ~= tostring(args.user) then found[#found + 1] = {tonumber(id), tonumber(author)} end
end
return found
