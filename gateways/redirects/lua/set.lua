#!lua
-- Adds or, without a target, removes a redirect. args: actor, path, target?, limit. Refuses: too_many_redirects.
local Log = require('core/audit')
local Users = require('accounts/actor')
local OldAddresses = require('gateways/redirects/old_addresses')

local admin = Users.acting()
if not args.target then
  if call('HDEL', keys.redirects(), args.path) == 0 then return end
elseif call('HGET', keys.redirects(), args.path) == args.target then
  return
elseif call('HLEN', keys.redirects()) >= args.limit then
  refuse('too_many_redirects', {limit = args.limit})
else
  call('HSET', keys.redirects(), args.path, args.target)
  OldAddresses.note_start(args.path)
end
Log.write(admin, 'changed_redirects', {})
