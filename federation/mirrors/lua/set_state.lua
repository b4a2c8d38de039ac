#!lua flags=allow-oom
-- Notes a community's answer, asks it again, or ends the mirror. args: id, address (the community's), state (or `ended`)
local Mirrors = require('federation/mirrors/mirrors')

local section = read_hash(keys.section(args.id))
if section.mirror_id ~= args.address then return end
if args.state == 'ended' then return Mirrors.clear(section) end
call('HSET', keys.section(args.id), 'mirror_state', args.state)
if args.state == 'asked' then Mirrors.follow(section) end
