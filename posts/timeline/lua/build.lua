#!lua
-- Builds a reader's cache, or renews its lifetime. Being one step, it can't miss a post. args: reader, afresh?
local Merge = require('posts/timeline/merge')
local Ticks = require('posts/timeline/ticks')

local key, empty = keys.timeline(args.reader), keys.empty_timeline(args.reader)
if args.afresh then call('DEL', key) end
if not exists(key) then
  for _, entry in ipairs(Merge.timeline(args.reader, nil, settings.TIMELINE_SIZE)) do
    call('ZADD', key, Ticks.of(entry.time), entry.id)
  end
end
if call('EXPIRE', key, settings.TIMELINE_LIFETIME) == 1 then
  call('DEL', empty)
else
  call('SET', empty, 1, 'EX', settings.TIMELINE_LIFETIME)
end
