#!lua flags=allow-oom
-- Bans domains or lifts their bans. Posts that have them stay. args: actor, domains, banned, reason
local Log = require('core/audit')
local Users = require('accounts/actor')

local moderator = Users.acting()
for _, domain in ipairs(args.domains) do
  if args.banned then
    call('HSET', keys.banned_domains(), domain, args.reason)
    Log.write(moderator, 'banned_domain', {domain = domain}, args.reason)
  elseif call('HDEL', keys.banned_domains(), domain) == 1 then
    Log.write(moderator, 'unbanned_domain', {domain = domain}, args.reason)
  end
end
