#!lua flags=allow-oom
-- Keeps a moderator's votes and counts theirs under a new name. args: account, sets, days
local former, name = args.account.former_name, args.account.name
local function move_count(from, to)
  local count, left = call('GET', from), call('PTTL', from)
  if not count or from == to then return end
  call('DEL', from)
  call('INCRBY', to, count)
  if left > 0 then call('PEXPIRE', to, left) end
end

for _, key in ipairs(args.sets) do
  if call('SREM', key, former) == 1 then call('SADD', key, name) end
end
for _, day in ipairs(args.days) do move_count(keys.daily_review_count(former, day), keys.daily_review_count(name, day)) end
if #args.days > 0 then move_count(keys.review_count(former), keys.review_count(name)) end
