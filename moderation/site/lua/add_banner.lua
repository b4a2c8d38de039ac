#!lua
-- args: actor, writing, once?. Gives the id. Refuses: too_many_banners.
local Log = require('core/audit')
local Idempotency = require('core/idempotency')
local Images = require('core/images')
local Users = require('accounts/actor')

local admin, earlier = Users.acting(), Idempotency.earlier_result()
if earlier then return earlier end
if call('LLEN', keys.banners()) >= settings.MAX_BANNERS then
  refuse('too_many_banners', {limit = settings.MAX_BANNERS})
end

local id = call('INCR', keys.last_banner_id())
call('SET', keys.banner(id), args.writing.text)
call('RPUSH', keys.banners(), id)
Images.register_all(args.writing, '/')
Log.write(admin, 'added_banner', {id = id})
Idempotency.remember(id)
return id
