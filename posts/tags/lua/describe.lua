#!lua
-- Lists a tag, or changes it. args: actor, tag, details, weight, synonyms, reason. Refuses: tag_is_synonym, tag_is_taken.
local Log = require('core/audit')
local Events = require('core/events')
local Users = require('accounts/actor')
local Synonyms = require('posts/tags/synonyms')

local moderator, tag, wanted = Users.acting(), args.tag, {}
if Synonyms.main(tag) ~= tag then refuse('tag_is_synonym', {tag = tag, other = Synonyms.main(tag)}) end
for _, synonym in ipairs(args.synonyms) do
  local main = Synonyms.main(synonym)
  if main ~= tag and (main ~= synonym or call('HEXISTS', keys.tag_details(), synonym) == 1) then refuse('tag_is_taken', {tag = synonym}) end
  wanted[synonym] = true
end

for _, synonym in ipairs(Synonyms.of(tag)) do
  if not wanted[synonym] then call('HDEL', keys.tag_synonyms(), synonym) end
end
for _, synonym in ipairs(args.synonyms) do
  if Synonyms.main(synonym) ~= tag then Synonyms.add(synonym, tag) end
end
call('HSET', keys.tag_details(), tag, args.details)
if tonumber(call('HGET', keys.tag_weights(), tag) or 0) ~= args.weight then Events.emit('TagWeighted', {tag = tag}) end
if args.weight == 0 then call('HDEL', keys.tag_weights(), tag) else call('HSET', keys.tag_weights(), tag, args.weight) end
Log.write(moderator, 'changed_tag', {name = tag}, args.reason)
