#!lua
-- Adds or renames a language or, without a name, drops it. args: actor?, code, name?
local Log = require('core/audit')
local Users = require('accounts/actor')

local admin, known = args.actor and Users.acting(), call('LPOS', keys.languages(), args.code)
if args.name then
  call('SET', keys.language_name(args.code), args.name)
  if not known then call('RPUSH', keys.languages(), args.code) end
else
  if not known then refuse('no_such_language') end
  call('LREM', keys.languages(), 0, args.code)
  call('DEL', keys.language_name(args.code))
end
if admin then Log.write(admin, args.name and 'set_language' or 'dropped_language', {code = args.code}) end
