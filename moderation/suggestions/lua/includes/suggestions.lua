local Suggestions = {}

-- By field, each suggested value with its number of members.
function Suggestions.tally(post_id)
  local tally = {title = {}, tags = {}}
  for name, value in pairs(read_hash(keys.suggestions(post_id)) or {}) do
    local counts = tally[string.match(name, '%a+')]
    counts[value] = (counts[value] or 0) + 1
  end
  return tally
end

-- Those whose name, `<user id> <field>`, matches the pattern.
function Suggestions.drop(post_id, pattern)
  local key = keys.suggestions(post_id)
  for _, name in ipairs(call('HKEYS', key)) do
    if string.find(name, pattern) then call('HDEL', key, name) end
  end
  if not exists(key) then call('ZREM', keys.open_suggestions(), post_id) end
end

return Suggestions
