#!lua
-- Opens or closes an event board. args: actor, name, state. Refuses: too_many_boards.
local Log = require('core/audit')
local Users = require('accounts/actor')
local Boards = require('boards/append')

local admin, earlier = Users.acting(), call('HGET', keys.event_boards(), args.name)
if earlier == args.state then return end
if not earlier and args.state == 'closed' then refuse('no_such_board') end
if not earlier and call('HLEN', keys.event_boards()) >= settings.MAX_EVENT_BOARDS then
  refuse('too_many_boards', {limit = settings.MAX_EVENT_BOARDS})
end

local event = args.state == 'open' and 'opened_board' or 'closed_board'
call('HSET', keys.event_boards(), args.name, args.state)
Boards.append_notice(args.name, event, {actor = admin.username})
Log.write(admin, event, {name = args.name})
