#!lua flags=allow-oom
-- args: actor, id
--include core/audit
--include accounts/actor

local admin = acting_user()
if call('LREM', keys.banners(), 0, args.id) == 0 then missing('banner') end
call('DEL', keys.banner(args.id))
audit(admin, 'removed', 'banner ' .. args.id)
