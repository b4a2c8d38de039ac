#!lua flags=allow-oom
-- Bans domains or lifts their bans. Posts that have them stay. args: actor, domains, banned, reason
--include core/audit
--include accounts/actor

local moderator = acting_user()
for _, domain in ipairs(args.domains) do
  if args.banned then
    call('HSET', keys.banned_domains(), domain, args.reason)
    audit(moderator, 'banned the domain', domain, nil, args.reason)
  elseif call('HDEL', keys.banned_domains(), domain) == 1 then
    audit(moderator, 'lifted the ban on the domain', domain, nil, args.reason)
  end
end
