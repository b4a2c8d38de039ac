#!lua
-- A member's message. args: actor, channel, text, mentions, ua, bml?, once?. Gives the record.
-- Refuses: plonked, board_closed.
local Events = require('core/events')
local Idempotency = require('core/idempotency')
local Site = require('core/site')
local Users = require('accounts/actor')
local Restrictions = require('accounts/restrictions/checks')
local Trust = require('accounts/trust/trust')
local Boards = require('boards/append')

local author = Users.acting()
local earlier = Idempotency.earlier_result()
if earlier then return read_hash(keys.message(earlier)) or refuse('already_sent') end
if args.channel ~= 'amr' then Site.refuse_unless_writable(string.find(args.channel, '^news/') and 'newsroom' or 'boards') end
Events.tell_listeners('WritingOnBoard', {channel = args.channel, author = author})
Restrictions.refuse_if_plonked(author)
Trust.refuse_if_unconfirmed(author)
Trust.refuse_many_mentions(author, args.mentions or '')
if string.find(args.text, '://', 1, true) then Trust.refuse_until_approved(author) end
if call('HGET', keys.event_boards(), args.channel) == 'closed' then refuse('board_closed') end

local message = Boards.append(args.channel, Boards.message_by(author, args))
Idempotency.remember(message.id)
return message
