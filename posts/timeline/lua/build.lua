#!lua
-- Builds a reader's cache, or renews its lifetime. Being one step, it can't miss a post. args: reader
local Merge = require('posts/timeline/merge')
local Ticks = require('posts/timeline/ticks')

local key, size = keys.timeline(args.reader), keys.timeline_size(args.reader)
if not (exists(key) and tonumber(call('GET', size)) == settings.TIMELINE_SIZE) then
  call('DEL', key)
  for _, entry in ipairs(Merge.timeline(args.reader, nil, settings.TIMELINE_SIZE)) do
    call('ZADD', key, Ticks.of(entry.time), entry.id)
  end
end
local has_posts = call('EXPIRE', key, settings.TIMELINE_LIFETIME) == 1
call('SET', size, has_posts and settings.TIMELINE_SIZE or 0, 'EX', settings.TIMELINE_LIFETIME)
