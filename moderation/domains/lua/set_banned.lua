#!lua flags=allow-oom
-- Bans a domain or lifts its ban. Posts that have it stay. args: actor, domain, banned, reason
--include core/audit
--include accounts/actor

local moderator = acting_user()
if args.banned then
  call('HSET', keys.banned_domains(), args.domain, args.reason)
elseif call('HDEL', keys.banned_domains(), args.domain) == 0 then
  return
end
audit(moderator, args.banned and 'banned the domain' or 'lifted the ban on the domain', args.domain, nil, args.reason)
