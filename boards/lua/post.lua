#!lua
-- A member's message. args: actor, channel, text, mentions, ua, bml?, once?. Gives the record.
-- Refuses: plonked, board_closed.
--include core/idempotency
--include accounts/actor
--include accounts/standing/checks
--include boards/append

local author = acting_user()
local earlier = already_created()
if earlier then return read_hash(keys.message(earlier)) or conflict('already_sent', 'That message was sent already.') end
refuse_if_plonked(author)
if call('HGET', keys.event_boards(), args.channel) == 'closed' then forbid('board_closed', 'This board is closed.') end

local message = append_message(args.channel, {
  msg = args.text, mentions = args.mentions, ua = args.ua, bml = args.bml and '1' or nil,
  user = author.username, userId = author.id, url = '/users/' .. author.username,
})
remember_created(message.id)
return message
