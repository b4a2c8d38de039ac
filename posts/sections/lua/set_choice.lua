#!lua
-- Follows or mutes a section, or stops. Each ends the other. args: actor, id, choice (follow or mute), is_on
local Users = require('accounts/actor')
local Sections = require('posts/sections/record')

local user, id = Users.acting(), tostring(args.id)
if args.is_on and not Sections.admits(id, user.id) then refuse('no_such_section') end
local entries = {follow = {keys.followed_sections(user.id), id}, mute = {keys.mutes(user.id), 'section:' .. id}}
for choice, entry in pairs(entries) do
  if args.is_on or choice == args.choice then call(args.is_on and choice == args.choice and 'SADD' or 'SREM', unpack(entry)) end
end
