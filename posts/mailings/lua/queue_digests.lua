#!lua
-- Moves some of the digests that are due to the outbox, and sets when each is next due. args: count. Gives how many.
local due = call('ZRANGE', keys.digests_due(), '-inf', NOW, 'BYSCORE', 'LIMIT', 0, args.count, 'WITHSCORES')
for i = 1, #due, 2 do
  local period = call('HGET', keys.user(due[i]), 'digest') == 'weekly' and 7 * 86400 or 86400
  -- It keeps its time of day, however late this runs.
  call('ZADD', keys.digests_due(), due[i + 1] + (math.floor((now - due[i + 1]) / period) + 1) * period, due[i])
  local payload = cjson.encode({user_id = tonumber(due[i]), due = math.floor(now)})
  local task = cjson.encode({id = string.format('%.0f-0', now * 1000), name = 'DigestDue', payload = payload})
  call('ZADD', keys.outside_tasks('digests'), NOW, task)
end
return #due / 2
