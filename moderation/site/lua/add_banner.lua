#!lua
-- args: actor, writing, once?. Gives the id. Refuses: too_many_banners.
--include core/audit
--include core/idempotency
--include core/images
--include accounts/actor

local admin, earlier = acting_user(), already_created()
if earlier then return earlier end
if call('LLEN', keys.banners()) >= settings.MAX_BANNERS then
  conflict('too_many_banners', 'There can be at most ' .. settings.MAX_BANNERS .. ' banners.')
end

local id = call('INCR', keys.last_banner_id())
call('SET', keys.banner(id), args.writing.text)
call('RPUSH', keys.banners(), id)
register_images(args.writing, '/')
audit(admin, 'added', 'banner ' .. id)
remember_created(id)
return id
