#!lua flags=no-writes
-- What surrounds the ranking on the home page: the banners, the headline, and a stamp for the poll.
local banners = {}
for _, id in ipairs(call('LRANGE', keys.banners(), 0, -1)) do
  banners[#banners + 1] = call('GET', keys.banner(id)) or nil
end
local headline, poll, site_version = unpack(call('MGET', keys.headline(), keys.current_poll(), keys.site_version()))
return {banners = banners, headline = headline, poll_version = poll and (site_version or VERSION)}
