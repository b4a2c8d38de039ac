local Users = require('accounts/actor')

local Scheduling = {}

-- A member's scheduled posts keep the distance that their others must.
function Scheduling.refuse_unless_free(author, time, own_id)
  if call('ZCARD', keys.scheduled()) >= settings.MAX_SCHEDULED then refuse('too_many_scheduled', {limit = settings.MAX_SCHEDULED}) end
  if Users.is_staff(author) then return end
  for _, id in ipairs(call('ZRANGE', keys.scheduled(), '(' .. time - settings.SUBMIT_INTERVAL, '(' .. time + settings.SUBMIT_INTERVAL, 'BYSCORE')) do
    if id ~= own_id and call('HGET', keys.post(id), 'userId') == author.id then refuse('scheduled_too_close') end
  end
end

return Scheduling
