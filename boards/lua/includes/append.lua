local Push = require('core/push')

local Boards = {}

-- Gives a message its id, and its number among those of the same second.
local function number(channel, message)
  local previous = call('HMGET', keys.message(call('LINDEX', keys.board(channel), 0) or 0), 'date', 'nth')
  message.nth = previous[1] and math.floor(previous[1]) == math.floor(now) and (previous[2] or 1) + 1 or 1
  message.id, message.channel, message.date = call('INCR', keys.last_message_id()), channel, NOW
end

-- Also drops the messages that it pushes off the board.
local function save(message)
  local list = keys.board(message.channel)
  write_hash(keys.message(message.id), message)
  call('LPUSH', list, message.id)
  while call('LLEN', list) > settings.BOARD_SIZE do call('DEL', keys.message(call('RPOP', list))) end
  return message
end

-- `typed` has text, mentions, ua and bml?.
function Boards.message_by(author, typed)
  return {
    msg = typed.text, mentions = typed.mentions, ua = typed.ua, bml = typed.bml and '1' or nil,
    user = author.username, userId = author.id, url = '/users/' .. author.username,
  }
end

function Boards.append(channel, message)
  number(channel, message)
  message.pushId = Push.send(channel, 'message', message)
  return save(message)
end

-- For bulk loading: no browser is told.
function Boards.append_old(channel, message)
  number(channel, message)
  return save(message)
end

-- `notice` is one of a `wording.py`. Its facts name members as `actor` and `member`.
function Boards.append_notice(channel, notice, facts)
  Boards.append(channel, {notice = notice, facts = cjson.encode(facts), msg = '', user = '', url = '', ua = ''})
end

return Boards
