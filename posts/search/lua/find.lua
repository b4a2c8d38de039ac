#!lua flags=no-writes
-- Posts that are in every one of some lists, newest first, looking at no more than `budget` of them.
-- args: terms, filters (keys), start, wanted, budget
-- Gives {matches: {id, terms in its title, score, time}, next: where to go on from}.

local STEP = 250
local lists = {}
for _, term in ipairs(args.terms) do lists[#lists + 1] = {key = keys.search_term(term), is_term = true} end
for _, key in ipairs(args.filters) do lists[#lists + 1] = {key = key} end
for _, list in ipairs(lists) do list.size = call('ZCARD', list.key) end
table.sort(lists, function(a, b) return a.size < b.size end)

local function narrowed(ids, list, prominence)
  local kept = {}
  for i, score in ipairs(call('ZMSCORE', list.key, unpack(ids))) do
    if score then
      kept[#kept + 1] = ids[i]
      if prominence and list.is_term and score % 1 ~= 0 then prominence[ids[i]] = (prominence[ids[i]] or 0) + 1 end
    end
  end
  return kept
end

local matches, position = {}, args.start
while position < math.min(lists[1].size, args.start + args.budget) and #matches < args.wanted do
  local ids, prominence = call('ZREVRANGE', lists[1].key, position, position + STEP - 1), {}
  position = position + STEP
  for n = 2, #lists + 1 do
    if #ids > 0 then ids = narrowed(ids, lists[n] or lists[1], prominence) end
  end
  for _, id in ipairs(ids) do
    local post = call('HMGET', keys.post(id), 'score', 'publishedTime', 'deleted', 'removed')
    if post[1] and post[3] ~= '1' and post[4] ~= '1' then
      matches[#matches + 1] = {tonumber(id), prominence[id] or 0, tonumber(post[1]), tonumber(post[2])}
    end
  end
end
return {matches = matches, next = position < lists[1].size and position or nil}
