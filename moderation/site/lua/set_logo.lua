#!lua
-- Sets the logo or, without a name, removes it. args: actor, name?, image? {type, data}
local Log = require('core/audit')
local Users = require('accounts/actor')

local admin = Users.acting()
if args.name then
  call('SET', keys.logo(), args.name)
  write_hash(keys.logo_image(), args.image)
elseif call('DEL', keys.logo(), keys.logo_image()) == 0 then
  return
end
Log.write(admin, args.name and 'changed_logo' or 'removed_logo', {})
