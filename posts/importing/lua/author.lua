#!lua
-- Finds or makes the account of an imported author. Gives its id.
-- args: source, name, attach, and those of accounts/create, whose username is changed if it is taken.
local NewUsers = require('accounts/create')

local index = keys.imported_authors(args.source)
local member = args.attach and call('GET', keys.user_id_by_name(string.lower(args.username)))
local id = call('HGET', index, args.name) or member
if not id then
  args.username = NewUsers.free_name(args.username)
  id = NewUsers.create(args).id
end
call('HSET', index, args.name, id)
return id
