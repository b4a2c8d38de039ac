#!lua
-- Adds or renames a language or, without a name, drops it. args: actor?, code, name?
--include core/audit
--include accounts/actor

local admin, known = args.actor and acting_user(), call('LPOS', keys.languages(), args.code)
if args.name then
  call('SET', keys.language_name(args.code), args.name)
  if not known then call('RPUSH', keys.languages(), args.code) end
else
  if not known then missing('language') end
  call('LREM', keys.languages(), 0, args.code)
  call('DEL', keys.language_name(args.code))
end
if admin then audit(admin, args.name and 'set the language' or 'dropped the language', args.code) end
