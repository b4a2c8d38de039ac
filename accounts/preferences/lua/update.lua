#!lua
-- Sets some of a member's preferences. Gives the record. A banned member may too, to unsubscribe.
-- args: actor, fields (an empty one goes back to its default), mail? (true or false, by topic)
local Users = require('accounts/actor')

local user = Users.get(args.actor)
local key = keys.user(user.id)
if user.status == 'closed' then refuse('account_closed') end
for field, value in pairs(args.fields) do
  if value == '' then call('HDEL', key, field) else call('HSET', key, field, value) end
end

if args.mail and next(args.mail) then
  local topics = {}
  for topic in string.gmatch(user.mail or 'moderation', '%a+') do
    if args.mail[topic] == nil then args.mail[topic] = true end
  end
  for topic, is_wanted in pairs(args.mail) do topics[#topics + 1] = is_wanted and topic or nil end
  call('HSET', key, 'mail', table.concat(topics, ' '))
end

if args.fields.digest == '' then
  call('ZREM', keys.digests_due(), user.id)
elseif args.fields.digest and args.fields.digest ~= user.digest then
  call('ZADD', keys.digests_due(), NOW, user.id)
end
return read_hash(key)
