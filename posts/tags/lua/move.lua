#!lua flags=allow-oom
-- Moves some of what has a synonym to its tag. args: tag, and `sets` with the `prefix` of a tag in them,
-- or else `count` posts. Gives true if posts remain.
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')
local Synonyms = require('posts/tags/synonyms')

local main = Synonyms.main(args.tag)
if main == args.tag then return false end
for _, key in ipairs(args.sets or {}) do
  if call('SREM', key, args.prefix .. args.tag) == 1 then call('SADD', key, args.prefix .. main) end
end
if args.sets then return false end
for id, tag in pairs(read_hash(keys.pins()) or {}) do
  if tag == args.tag then call('HSET', keys.pins(), id, main) end
end
for _, id in ipairs(call('ZRANGE', keys.tag_posts(args.tag), 0, args.count - 1)) do
  call('ZREM', keys.tag_posts(args.tag), id)
  Lifecycle.change(Posts.read(id), {})
end
return exists(keys.tag_posts(args.tag))
