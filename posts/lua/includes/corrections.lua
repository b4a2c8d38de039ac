-- What staff have corrected in a post, its author can't change back.
local Corrections = {}

function Corrections.was_corrected(post, field)
  return string.find(' ' .. (call('HGET', keys.post(post.id), 'corrected') or '') .. ' ', ' ' .. field .. ' ', 1, true)
end

function Corrections.note(post, field)
  if Corrections.was_corrected(post, field) then return end
  call('HSET', keys.post(post.id), 'corrected', (call('HGET', keys.post(post.id), 'corrected') or '') .. ' ' .. field)
end

function Corrections.refuse_if_corrected(post, field)
  if Corrections.was_corrected(post, field) then refuse('corrected_' .. field) end
end

-- Those of the title, link and tags that `changes` would make different.
function Corrections.changed_fields(post, changes)
  local changed = {}
  for _, field in ipairs({'title', 'url', 'tags'}) do
    if changes[field] and changes[field] ~= call('HGET', keys.post(post.id), field) then changed[#changed + 1] = field end
  end
  return changed
end

return Corrections
