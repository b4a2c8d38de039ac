#!lua
-- A member's message. args: actor, channel, text, mentions, ua, bml?, once?. Gives the record.
-- Refuses: plonked, board_closed.
local Idempotency = require('core/idempotency')
local Users = require('accounts/actor')
local Restrictions = require('accounts/restrictions/checks')
local Trust = require('accounts/trust/trust')
local Boards = require('boards/append')

local author = Users.acting()
local earlier = Idempotency.earlier_result()
if earlier then return read_hash(keys.message(earlier)) or refuse('already_sent') end
Restrictions.refuse_if_plonked(author)
Trust.refuse_if_unconfirmed(author)
Trust.refuse_many_mentions(author, args.mentions or '')
if string.find(args.text, '://', 1, true) then Trust.refuse_until_approved(author) end
if call('HGET', keys.event_boards(), args.channel) == 'closed' then refuse('board_closed') end

local message = Boards.append(args.channel, Boards.message_by(author, args))
Idempotency.remember(message.id)
return message
