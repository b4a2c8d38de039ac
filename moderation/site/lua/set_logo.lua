#!lua
-- Sets the logo or, without a name, removes it. args: actor, name?, image? {type, data}
--include core/audit
--include accounts/actor

local admin = acting_user()
if args.name then
  call('SET', keys.logo(), args.name)
  write_hash(keys.logo_image(), args.image)
elseif call('DEL', keys.logo(), keys.logo_image()) == 0 then
  return
end
audit(admin, args.name and 'changed' or 'removed', 'the logo')
