#!lua flags=no-writes
-- How much of its room a host has used, from 0 to 1 and over; nothing if it isn't allowed. args: host
local Hosts = require('federation/hosts/hosts')

if Hosts.is_allowed(args.host) then return Hosts.fullness(args.host) end
