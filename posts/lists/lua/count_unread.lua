#!lua flags=no-writes
-- For each {post, since}, its later comments that the reader hasn't muted. args: threads, muted (names in lower case)
local Items = require('posts/items')

local MOST_LOOKED_AT = 200
local muted, counts = {}, {}
for _, name in ipairs(args.muted) do muted[name] = true end
for i, thread in ipairs(args.threads) do
  local key, after = keys.post_comments(thread[1]), '(' .. thread[2]
  counts[i] = call('ZCOUNT', key, after, '+inf')
  for _, id in ipairs(call('ZRANGE', key, after, '+inf', 'BYSCORE', 'LIMIT', 0, MOST_LOOKED_AT)) do
    if muted[string.lower(Items.get(keys.comment(id), 'author') or '')] then counts[i] = counts[i] - 1 end
  end
end
return counts
