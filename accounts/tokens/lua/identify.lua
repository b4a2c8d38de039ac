#!lua flags=no-writes
-- Reads the site's settings and, given a live token, its user. args: token?
local found = {site = read_hash(keys.site_settings()), push_id = tonumber(call('GET', keys.push_id()) or 0)}
local user_id = args.token and call('GET', keys.token(args.token))
found.user = user_id and read_hash(keys.user(user_id)) or nil
if found.user then
  found.unread_threads = call('SCARD', keys.dashboard(user_id))
  found.first_today = tonumber(found.user.visitDay or 0) < math.floor(now / 86400)
    or call('TTL', keys.token(args.token)) < settings.TOKEN_LIFETIME - math.min(86400, settings.TOKEN_LIFETIME / 2)
end
return found
