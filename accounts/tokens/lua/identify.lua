#!lua flags=no-writes
-- Reads the site's settings and, given a live token, its user. args: token?
local shared = call('MGET', keys.push_id(), keys.logo(), keys.site_version())
local found = {site = read_hash(keys.site_settings()) or {}, push_id = tonumber(shared[1] or 0)}
found.site.logo, found.site.version = shared[2] or nil, shared[3] or nil
local user_id = args.token and call('GET', keys.token(args.token))
found.user = user_id and read_hash(keys.user(user_id)) or nil
if found.user then
  found.unread_threads = call('SCARD', keys.dashboard(user_id))
  found.first_today = tonumber(found.user.visitDay or 0) < math.floor(now / 86400)
    or call('TTL', keys.token(args.token)) < settings.TOKEN_LIFETIME - math.min(86400, settings.TOKEN_LIFETIME / 2)
end
return found
