#!lua flags=allow-oom
-- As a moderator's renaming, without an entry in the log. args: tag, into
local Synonyms = require('posts/tags/synonyms')

local into, details = Synonyms.main(args.into), call('HGET', keys.tag_details(), args.tag)
local weight = call('HGET', keys.tag_weights(), args.tag)
if into == args.tag then return end
if details and call('HSETNX', keys.tag_details(), into, details) == 1 and weight then call('HSET', keys.tag_weights(), into, weight) end
Synonyms.add(args.tag, into)
