#!lua
-- Asks to join a listed private section, or takes that back. args: actor, id, asks, limit. Refuses: no_such_section, too_many_requests.
local Events = require('core/events')
local Users = require('accounts/actor')
local Sections = require('posts/sections/record')

local user = Users.acting()
local id = Sections.get(args.id, user).id
local key = keys.section_requests(id)
if not args.asks then return call('ZREM', key, user.id) end
if Sections.admits(id, user.id) then return end
if call('ZCARD', key) >= args.limit then refuse('too_many_requests') end
if call('ZADD', key, 'NX', NOW, user.id) == 1 then Events.tell_listeners('WorkArrived') end
