#!lua flags=allow-oom
-- Puts an account's new name in an article's byline, history and invitations. args: id, account
local Posts = require('posts/record')

local credited = call('HGET', keys.post(args.id), 'creditedNames')
if credited then
  Posts.write({id = args.id}, {creditedNames = (string.gsub(credited, '[^ ]+', {[args.account.former_name] = args.account.name}))})
end
if call('SREM', keys.invited(args.id), args.account.former_name) == 1 and call('HGET', keys.user(args.account.id), 'status') ~= 'closed' then
  call('SADD', keys.invited(args.id), args.account.name)
end
for position, stored in ipairs(call('LRANGE', keys.revisions(args.id), 0, -1)) do
  local revision = cjson.decode(stored)
  if revision.author == args.account.former_name then
    revision.author = args.account.name
    call('LSET', keys.revisions(args.id), position - 1, cjson.encode(revision))
  end
end
