#!lua
-- Opens or closes an event board. args: actor, name, state. Refuses: too_many_boards.
--include core/audit
--include accounts/actor
--include boards/append

local admin, earlier = acting_user(), call('HGET', keys.event_boards(), args.name)
if earlier == args.state then return end
if not earlier and args.state == 'closed' then missing('board') end
if not earlier and call('HLEN', keys.event_boards()) >= settings.MAX_EVENT_BOARDS then
  conflict('too_many_boards', 'There can be at most ' .. settings.MAX_EVENT_BOARDS .. ' event boards.')
end

local verb = args.state == 'open' and 'opened' or 'closed'
call('HSET', keys.event_boards(), args.name, args.state)
append_notice(args.name, admin.username .. ' ' .. verb .. ' this board.')
audit(admin, verb .. ' the board', args.name, '/board/' .. args.name)
