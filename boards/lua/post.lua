#!lua
-- A member's message. args: actor, channel, text, mentions, ua, bml?, once?. Gives the record.
-- Refuses: plonked, board_closed.
local Idempotency = require('core/idempotency')
local Users = require('accounts/actor')
local Restrictions = require('accounts/restrictions/checks')
local Boards = require('boards/append')

local author = Users.acting()
local earlier = Idempotency.earlier_result()
if earlier then return read_hash(keys.message(earlier)) or refuse('already_sent') end
Restrictions.refuse_if_plonked(author)
if call('HGET', keys.event_boards(), args.channel) == 'closed' then refuse('board_closed') end

local message = Boards.append(args.channel, Boards.message_by(author, args))
Idempotency.remember(message.id)
return message
