#!lua flags=no-writes
-- The home page's banners, and the ids of its headline and pins.
local banners = {}
for _, id in ipairs(call('LRANGE', keys.banners(), 0, -1)) do
  banners[#banners + 1] = call('GET', keys.banner(id)) or nil
end
local pins = {}
for id, tag in pairs(read_hash(keys.pins()) or {}) do
  if tag == '' then pins[#pins + 1] = id end
end
return {banners = banners, pins = pins, headline = call('GET', keys.headline()),
  has_polls = call('HGET', keys.site_settings(), 'polls') ~= ''}
