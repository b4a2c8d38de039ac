#!lua flags=allow-oom
-- Labels some of a user's posts and comments as a bot's, or not, as the user now is. args: user, ids
local Comments = require('posts/comments/record')
local Posts = require('posts/record')

local bot = call('HGET', keys.user(args.user), 'bot') or '0'
for _, id in ipairs(args.ids) do
  if exists(keys.post(id)) then Posts.write({id = id}, {bot = bot}) else Comments.write(Comments.get(id), {bot = bot}) end
end
