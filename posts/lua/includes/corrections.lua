-- What staff have corrected in a post, its author can't change back.

local function was_corrected(post, field)
  return string.find(' ' .. (call('HGET', keys.post(post.id), 'corrected') or '') .. ' ', ' ' .. field .. ' ', 1, true)
end

local function note_correction(post, field)
  if was_corrected(post, field) then return end
  call('HSET', keys.post(post.id), 'corrected', (call('HGET', keys.post(post.id), 'corrected') or '') .. ' ' .. field)
end

local function refuse_if_corrected(post, field)
  if not was_corrected(post, field) then return end
  local detail = 'A moderator has corrected the ' .. (field == 'url' and 'link' or field) .. ', so only staff can change that now.'
  forbid('corrected', detail, {fields = {[field] = {detail}}})
end

-- Those of the title, link and tags that `changes` would make different.
local function changed_fields(post, changes)
  local changed = {}
  for _, field in ipairs({'title', 'url', 'tags'}) do
    if changes[field] and changes[field] ~= call('HGET', keys.post(post.id), field) then changed[#changed + 1] = field end
  end
  return changed
end
