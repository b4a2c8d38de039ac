#!lua
-- Moves digests to the outbox, unless another worker has. args: digests, each with user, due and next.
for _, digest in ipairs(args.digests) do
  if tonumber(call('ZSCORE', keys.digests_due(), digest.user)) == digest.due then
    call('ZADD', keys.digests_due(), digest.next, digest.user)
    local payload = cjson.encode({user_id = tonumber(digest.user), due = math.floor(now)})
    local task = cjson.encode({id = string.format('%.0f-0', now * 1000), name = 'DigestDue', payload = payload})
    call('ZADD', keys.outside_tasks('digests'), NOW, task)
  end
end
