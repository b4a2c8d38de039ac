-- What a record is known by outside: its old addresses, and its id and keys in the fediverse.
local Buckets = require('core/buckets')
local Site = require('core/site')
local OldAddresses = require('gateways/redirects/old_addresses')
local Followers = require('federation/actors/followers')
local Hosts = require('federation/hosts/hosts')

local Aliases = {}

local function set_actor(kind, id, actor)
  -- Once the site federates, it knows its followers better than a dump does.
  for _, follower in ipairs(Site.federates() and {} or call('HKEYS', keys.remote_followers(kind, id))) do
    if not actor.followers[follower] then Followers.remove(kind, id, follower) end
  end
  for follower, inbox in pairs(actor.followers) do
    if Hosts.of_address(follower) then Followers.add(kind, id, follower, inbox) end
  end
  local host = kind == 'user' and Hosts.of_name(call('HGET', keys.user(id), 'username'))
  if host then
    Hosts.add_account(host, id)
    actor.public_key = nil -- it is fetched when it is needed
  end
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
