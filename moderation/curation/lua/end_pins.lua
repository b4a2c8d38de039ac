#!lua flags=allow-oom
-- Unpins the posts whose time is up.
local Pins = require('moderation/curation/pins')

for _, id in ipairs(call('ZRANGE', keys.pin_ends(), '-inf', NOW, 'BYSCORE')) do Pins.remove(id) end
