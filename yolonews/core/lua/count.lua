#!lua flags=allow-oom
-- Counts one use in a fixed window; on a full Redis too, or passwords could be guessed freely.
-- It runs on the cache's database, without the frame. Gives the count, and the milliseconds left.
local count = redis.call('INCR', KEYS[1])
redis.call('EXPIRE', KEYS[1], ARGV[1], 'NX')
return {count, redis.call('PTTL', KEYS[1])}
