#!lua flags=allow-oom
-- args: actor, id
local Log = require('core/audit')
local Users = require('accounts/actor')

local admin = Users.acting()
if call('LREM', keys.banners(), 0, args.id) == 0 then refuse('no_such_banner') end
call('DEL', keys.banner(args.id))
Log.write(admin, 'removed_banner', {id = args.id})
