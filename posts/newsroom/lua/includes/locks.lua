-- A part is `p/<id>`, `l/<id>` or `reorganize`; `title`, and what is being added, have no lock.
local Push = require('core/push')

local Locks = {}

function Locks.key_of(news_id, part)
  local kind, id = string.match(part, '^(%a)/(%d+)$')
  if kind == 'p' then return keys.paragraph_lock(news_id, id), settings.PARAGRAPH_LOCK end
  if kind == 'l' then return keys.link_lock(news_id, id), settings.LINK_LOCK end
  if part == 'reorganize' then return keys.reorganize_lock(news_id), settings.REORGANIZE_LOCK end
end

function Locks.held(news_id)
  local locks = {}
  for _, part in ipairs(call('SMEMBERS', keys.locked_parts(news_id))) do
    local key = Locks.key_of(news_id, part)
    local user_id = call('GET', key)
    if user_id then
      locks[#locks + 1] = {part = part, user_id = user_id, holder = call('HGET', keys.user(user_id), 'username'),
        ends = now + call('PTTL', key) / 1000}
    end
  end
  return locks
end

function Locks.refuse_if_locked(news_id, part, user)
  for _, lock in ipairs(Locks.held(news_id)) do
    if lock.user_id ~= user.id and (lock.part == part or lock.part == 'reorganize' or part == 'reorganize') then
      local reason = lock.part == 'reorganize' and 'being_reorganized' or lock.part == part and 'part_locked' or 'other_part_locked'
      refuse(reason, {holder = lock.holder, ends = lock.ends})
    end
  end
end

-- With `own_too`, for a browser: the user's own editor may be open in another tab.
function Locks.refuse_if_anyone_edits(news_id, user, own_too)
  local editors = call('ZRANGE', keys.adding(news_id), NOW, '+inf', 'BYSCORE')
  for i, entry in ipairs(editors) do editors[i] = string.match(entry, '%d+') end
  for _, lock in ipairs(Locks.held(news_id)) do editors[#editors + 1] = lock.user_id end
  for _, id in ipairs(editors) do
    if id ~= user.id then refuse('still_editing', {holder = call('HGET', keys.user(id), 'username')}) end
  end
  if own_too and #editors > 0 then refuse('own_editor_open') end
end

function Locks.release(news_id, part)
  local key = Locks.key_of(news_id, part)
  if key then call('DEL', key) end
  call('SREM', keys.locked_parts(news_id), part)
end

-- A lock on a removed part isn't shown anywhere, so nobody could release it.
function Locks.release_on_removed_parts(news_id, document)
  local kept = {}
  for _, paragraph in ipairs(document.paragraphs) do kept['p/' .. paragraph.id] = true end
  for _, link in ipairs(document.links) do kept['l/' .. link.id] = true end
  for _, lock in ipairs(Locks.held(news_id)) do
    if not kept[lock.part] then Locks.release(news_id, lock.part) end
  end
end

function Locks.announce(news_id, change) Push.send('news/' .. news_id, 'article', {change = change}) end

return Locks
