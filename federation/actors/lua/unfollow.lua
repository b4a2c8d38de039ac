#!lua flags=allow-oom
-- Ends follows. args: kind, id and followers; or leaver, for some of theirs. Tells whether they may have more.
local Followers = require('federation/actors/followers')
local Hosts = require('federation/hosts/hosts')

if args.leaver then return Followers.remove_some(Hosts.of_address(args.leaver), args.leaver .. ' ') end
for _, follower in ipairs(args.followers) do Followers.remove(args.kind, args.id, follower) end
