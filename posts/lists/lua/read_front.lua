#!lua flags=no-writes
-- The home page's banners, and the id of its headline.
local banners = {}
for _, id in ipairs(call('LRANGE', keys.banners(), 0, -1)) do
  banners[#banners + 1] = call('GET', keys.banner(id)) or nil
end
return {banners = banners, headline = call('GET', keys.headline())}
