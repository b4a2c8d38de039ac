#!lua
-- Overrules who is credited for an article. args: actor, id, changes (by user id, whether to credit them)
local Users = require('accounts/actor')
local Boards = require('boards/append')
local Posts = require('posts/record')

local user, post, entries = Users.acting(), Posts.of_kind(args.id, 'news', 'article'), {}
if not next(args.changes) then return end
for entry, id in string.gmatch(call('HGET', keys.post(post.id), 'byline') or '', '(%-?(%d+))') do
  if args.changes[id] == nil then entries[#entries + 1] = entry end
end
for id, is_credited in pairs(args.changes) do entries[#entries + 1] = (is_credited and '' or '-') .. id end
Posts.write(post, {byline = table.concat(entries, ' ')})
Boards.append_notice('news/' .. post.id, 'changed_byline', {actor = user.username})
