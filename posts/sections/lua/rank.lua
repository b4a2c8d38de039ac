#!lua flags=no-writes
-- The ids of a section's newest posts, by rank. Ranking them when asked costs nothing for the quiet ones. args: id, count
local Ranking = require('posts/ranking')

local newest, ids, ranks = call('ZREVRANGE', keys.section_latest(args.id), 0, args.count - 1, 'WITHSCORES'), {}, {}
for i = 1, #newest, 2 do
  local score, tags = unpack(call('HMGET', keys.post(newest[i]), 'score', 'tags'))
  ids[#ids + 1] = tonumber(newest[i])
  ranks[ids[#ids]] = tonumber(Ranking.rank_at(now, Ranking.weighted_score({score = score, tags = tags}), newest[i + 1]))
end
table.sort(ids, function(a, b) return ranks[a] > ranks[b] or (ranks[a] == ranks[b] and a > b) end)
return ids
