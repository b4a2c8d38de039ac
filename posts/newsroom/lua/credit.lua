#!lua flags=allow-oom
-- Sets who is credited for a published article, besides its author. args: id, based_on, names
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')

local post, ids = Posts.read(args.id), {}
if call('LLEN', keys.revisions(post.id)) ~= args.based_on then return end -- that edit's own event follows
for _, name in ipairs(args.names) do ids[#ids + 1] = call('GET', keys.user_id_by_name(string.lower(name))) or nil end
local names = table.concat(args.names, ' ')
if names == (call('HGET', keys.post(post.id), 'creditedNames') or '') then return end

Lifecycle.change(post, {credited = table.concat(ids, ' '), creditedNames = names}, {quietly = true})
