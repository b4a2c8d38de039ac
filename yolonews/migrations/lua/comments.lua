#!lua flags=allow-oom
-- args: texts (by id) to store; loose (times by post) to note; or split, how many to move out of format 3's one list. Tells whether it moved any.
local Latest = require('posts/comments/latest')

for id, text in pairs(args.texts or {}) do call('HSET', keys.comment(id), 'text', text) end
for id, time in pairs(args.loose or {}) do call('ZADD', keys.loose_threads(), 'GT', time, id) end
local entries = args.split and call('ZPOPMIN', 'comments.latest', args.split) or {}
for i = 1, #entries, 2 do Latest.set(entries[i], entries[i + 1], true) end
return #entries > 0
