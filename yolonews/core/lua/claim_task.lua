#!lua flags=allow-oom
-- Takes the task that has been due longest, and hides it from other workers. args: queue, seconds
local key = keys.outside_tasks(args.queue)
local task = call('ZRANGE', key, '-inf', NOW, 'BYSCORE', 'LIMIT', 0, 1)[1]
if task then call('ZADD', key, now + args.seconds, task) end
return task
