#!lua
-- Makes a tag a synonym of another, which takes over its details if it has none. args: actor, tag, into, reason
local Log = require('core/audit')
local Users = require('accounts/actor')
local Synonyms = require('posts/tags/synonyms')

local moderator, tag, into = Users.acting(), args.tag, Synonyms.main(args.into)
if Synonyms.main(tag) ~= tag then
  if Synonyms.main(tag) == into then return end
  refuse('tag_is_synonym', {tag = tag, other = Synonyms.main(tag)})
end
local details, weight = call('HGET', keys.tag_details(), tag), call('HGET', keys.tag_weights(), tag)
if not (details or exists(keys.tag_posts(tag))) then refuse('no_such_tag') end
if into == tag then -- back to a former name
  into = args.into
  call('HDEL', keys.tag_synonyms(), into)
end

if call('HSETNX', keys.tag_details(), into, details or '{}') == 1 and weight then call('HSET', keys.tag_weights(), into, weight) end
Synonyms.add(tag, into)
Log.write(moderator, 'merged_tag', {name = into, tag = tag}, args.reason)
