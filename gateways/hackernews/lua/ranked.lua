#!lua flags=no-writes
-- The ranked posts in order, each as {id, score, title, tags}.
local posts = {}
for i, id in ipairs(call('ZREVRANGE', keys.top(), 0, -1)) do posts[i] = call('HMGET', keys.post(id), 'id', 'score', 'title', 'tags') end
return posts
