#!lua
-- Makes the account of someone on another server, unless they have one. args: address, name, inbox. Gives its id.
local Buckets = require('core/buckets')
local NewUsers = require('accounts/create')
local Hosts = require('federation/hosts/hosts')

local host = Hosts.of_name(args.name)
if not Hosts.is_allowed(host) then refuse('host_not_allowed') end
local id = string.match(Buckets.get(keys.federated_ids, args.address) or '', 'user (%d+)')
if id and not Hosts.of_name(call('HGET', keys.user(id), 'username')) then refuse('account_closed') end
if not id then
  id = NewUsers.create({username = NewUsers.free_name(args.name), password = '!', role = 'member', email = '', status = 'imported'}).id
  call('HSET', keys.user(id), 'newcomer', 1)
  call('HDEL', keys.user(id), 'visitDay')
  Buckets.set(keys.federated_ids, args.address, 'user ' .. id)
end
write_hash(keys.actor('user', id), {id = args.address, inbox = args.inbox})
Hosts.add_account(host, id)
return tonumber(id)
