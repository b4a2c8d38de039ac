#!lua flags=no-writes
-- The first public posts of a list, each as {id, score, title, tags, whether it is marked `word`}. args: key, count, word
local Listing = require('posts/listing')
local Sections = require('posts/sections/record')

local posts = {}
for _, id in ipairs(call('ZREVRANGE', args.key, 0, args.count - 1)) do
  local score, title, tags, section = unpack(call('HMGET', keys.post(id), 'score', 'title', 'tags', 'section'))
  if Sections.admits(Sections.of({section = section})) then
    posts[#posts + 1] = {tonumber(id), tonumber(score), title, tags, Listing.is_marked({title = title, tags = tags}, args.word) and true or false}
  end
end
return posts
