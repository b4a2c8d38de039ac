#!lua flags=allow-oom
-- Logs one attempt and heeds its answer, unless the webhook has been removed meanwhile. args: id, delivery
if call('HEXISTS', keys.webhooks(), args.id) == 0 then return end
call('LPUSH', keys.deliveries(args.id), cjson.encode(args.delivery))
call('LTRIM', keys.deliveries(args.id), 0, 49)

local status, wait = args.delivery.status, args.delivery.retry_after
local succeeded = status >= 200 and status < 300
if status == 410 then -- Standard Webhooks: it wants no more
  call('HSET', keys.paused_webhooks(), args.id, 'inf')
elseif succeeded and args.delivery.event == 'ping' then
  call('HDEL', keys.paused_webhooks(), args.id)
elseif wait > 0 and not succeeded and call('HGET', keys.paused_webhooks(), args.id) ~= 'inf' then
  call('HSET', keys.paused_webhooks(), args.id, now + wait)
end
