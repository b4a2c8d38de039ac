-- What a record is known by outside: its old addresses, and its id and keys in the fediverse.
local Buckets = require('core/buckets')
local OldAddresses = require('gateways/redirects/old_addresses')

local Aliases = {}

local function set_actor(kind, id, actor)
  call('UNLINK', keys.remote_followers(kind, id))
  for follower, inbox in pairs(actor.followers) do call('HSET', keys.remote_followers(kind, id), follower, inbox) end
  actor.followers = nil
  write_hash(keys.actor(kind, id), actor)
end

function Aliases.note(kind, id)
  if args.dry then return end
  local federated_id = args.identity and args.identity.id or args.extra and args.extra.federatedId
  OldAddresses.add(args.addresses, kind .. ' ' .. id)
  if federated_id then Buckets.set(keys.federated_ids, federated_id, kind .. ' ' .. id) end
  if args.identity then set_actor(kind, id, args.identity) end
end

return Aliases
