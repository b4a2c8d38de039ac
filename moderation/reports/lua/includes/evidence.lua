local Evidence = {}

local WORDS = constant('moderation.reports.models.WORDS')

function Evidence.same_words(one, other)
  for _, field in ipairs(WORDS) do
    if (one[field] or '') ~= (other[field] or '') then return false end
  end
  return true
end

-- Of a user, only what is public.
function Evidence.snapshot(kind, item)
  return kind ~= 'user' and item or {id = item.id, username = item.username, about = item.about, mentions = item.mentions,
    karma = item.karma, role = item.role, createdTime = item.createdTime, password = '!'}
end

return Evidence
