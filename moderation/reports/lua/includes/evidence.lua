local Evidence = {}

local WORDS = {'title', 'url', 'tags', 'text', 'msg', 'about'}

function Evidence.same_words(one, other)
  for _, field in ipairs(WORDS) do
    if (one[field] or '') ~= (other[field] or '') then return false end
  end
  return true
end

return Evidence
