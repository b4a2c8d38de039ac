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
local walked = table.remove(lists, 1)

local function narrowed(ids, list, prominence)
  local kept = {}
  if #ids == 0 then return kept end
  for i, score in ipairs(call('ZMSCORE', list.key, unpack(ids))) do
    if score then
      kept[#kept + 1] = ids[i]
      if list.is_term and score % 1 ~= 0 then prominence[ids[i]] = (prominence[ids[i]] or 0) + 1 end
    end
  end
  return kept
end

-- Words that go together rule out nothing, however rare, so the list that dropped most goes first next time.
local function in_every_list(ids, prominence)
  local best, most_dropped = nil, 0
  for n, list in ipairs(lists) do
    local kept = narrowed(ids, list, prominence)
    if #ids - #kept > most_dropped then best, most_dropped = n, #ids - #kept end
    ids = kept
  end
  if best then table.insert(lists, 1, table.remove(lists, best)) end
  return narrowed(ids, walked, prominence)
end

local matches, position = {}, args.start
while position < math.min(walked.size, args.start + args.budget) and #matches < args.wanted do
  local prominence = {}
  local ids = in_every_list(call('ZREVRANGE', walked.key, position, position + STEP - 1), prominence)
  position = position + STEP
  for _, id in ipairs(ids) do
    local post = call('HMGET', keys.post(id), 'score', 'publishedTime', 'deleted', 'removed')
    if post[1] and post[3] ~= '1' and post[4] ~= '1' then
      matches[#matches + 1] = {tonumber(id), prominence[id] or 0, tonumber(post[1]), tonumber(post[2])}
    end
  end
end
return {matches = matches, next = position < walked.size and position or nil}
