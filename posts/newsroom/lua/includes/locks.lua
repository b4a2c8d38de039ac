-- A part is `p/<id>`, `l/<id>` or `reorganize`; `title`, and what is being added, have no lock.
--include core/push

local function lock_of(news_id, part)
  local kind, id = string.match(part, '^(%a)/(%d+)$')
  if kind == 'p' then return keys.paragraph_lock(news_id, id), settings.PARAGRAPH_LOCK end
  if kind == 'l' then return keys.link_lock(news_id, id), settings.LINK_LOCK end
  if part == 'reorganize' then return keys.reorganize_lock(news_id), settings.REORGANIZE_LOCK end
end

local function open_locks(news_id)
  local locks = {}
  for _, part in ipairs(call('SMEMBERS', keys.locked_parts(news_id))) do
    local key = lock_of(news_id, part)
    local user_id = call('GET', key)
    if user_id then
      locks[#locks + 1] = {part = part, user_id = user_id, holder = call('HGET', keys.user(user_id), 'username'),
        ends = now + call('PTTL', key) / 1000}
    end
  end
  return locks
end

local function refuse_if_locked(news_id, part, user)
  for _, lock in ipairs(open_locks(news_id)) do
    if lock.user_id ~= user.id and (lock.part == part or lock.part == 'reorganize' or part == 'reorganize') then
      local what = lock.part == 'reorganize' and ' is reorganizing the article' or ' is editing ' ..
        (lock.part == part and 'this' or 'a part of the article')
      conflict('locked', lock.holder .. what .. ', until {ends} unless they keep typing.', {holder = lock.holder, ends = lock.ends})
    end
  end
end

local function warn_of_open_locks(news_id, user)
  for _, lock in ipairs(args.force and {} or open_locks(news_id)) do
    if lock.user_id ~= user.id then
      conflict('locked', lock.holder .. ' is still editing, and what they have not saved would be left out.', {holder = lock.holder})
    end
  end
end

local function release_lock(news_id, part)
  local key = lock_of(news_id, part)
  if key then call('DEL', key) end
  call('SREM', keys.locked_parts(news_id), part)
end

-- No page would show such a lock, so nobody could break it.
local function release_locks_on_what_is_gone(news_id, document)
  local kept = {}
  for _, paragraph in ipairs(document.paragraphs) do kept['p/' .. paragraph.id] = true end
  for _, link in ipairs(document.links) do kept['l/' .. link.id] = true end
  for _, lock in ipairs(open_locks(news_id)) do
    if not kept[lock.part] then release_lock(news_id, lock.part) end
  end
end

local function announce(news_id, change) push('news/' .. news_id, 'article', {change = change}) end
