local Users = require('accounts/actor')

local Scheduling = {}

local MOST_FOR_A_MEMBER = 20

-- Whether its author or its link's domain has been banned since it was written.
function Scheduling.is_banned(post)
  local domain = post.domain
  while domain and call('HEXISTS', keys.banned_domains(), domain) == 0 do domain = string.match(domain, '%.(.+)') end
  return domain ~= nil or Users.is_banned(Users.get(post.userId))
end

local function refuse_if_full(author)
  if call('ZCARD', keys.scheduled()) >= settings.MAX_SCHEDULED then refuse('too_many_scheduled', {limit = settings.MAX_SCHEDULED}) end
  if not Users.is_staff(author) and call('ZINTERCARD', 2, keys.scheduled(), keys.user_unlisted(author.id)) >= MOST_FOR_A_MEMBER then
    refuse('too_many_scheduled', {limit = MOST_FOR_A_MEMBER})
  end
end

-- A member's scheduled posts keep the distance that their others must.
function Scheduling.refuse_unless_free(author, time, own_id)
  if not own_id then refuse_if_full(author) end
  if Users.is_staff(author) then return end
  for _, id in ipairs(call('ZRANGE', keys.scheduled(), '(' .. time - settings.SUBMIT_INTERVAL, '(' .. time + settings.SUBMIT_INTERVAL, 'BYSCORE')) do
    if id ~= own_id and call('HGET', keys.post(id), 'userId') == author.id then refuse('scheduled_too_close') end
  end
end

return Scheduling
