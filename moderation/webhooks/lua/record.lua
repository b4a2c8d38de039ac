#!lua flags=allow-oom
-- Logs one attempt, unless the webhook has been removed meanwhile. args: id, delivery
if call('HEXISTS', keys.webhooks(), args.id) == 0 then return end
call('LPUSH', keys.deliveries(args.id), cjson.encode(args.delivery))
call('LTRIM', keys.deliveries(args.id), 0, 49)
