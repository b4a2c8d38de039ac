--include core/push

-- Adds a message to a board, and drops those that it pushes out.
local function append_message(channel, message)
  local list = keys.board(channel)
  local previous = call('HMGET', keys.message(call('LINDEX', list, 0) or 0), 'date', 'nth')
  message.nth = previous[1] and math.floor(previous[1]) == math.floor(now) and (previous[2] or 1) + 1 or 1
  message.id, message.channel, message.date = call('INCR', keys.last_message_id()), channel, NOW
  message.pushId = push(channel, 'message', message)
  write_hash(keys.message(message.id), message)
  call('LPUSH', list, message.id)
  while call('LLEN', list) > settings.BOARD_SIZE do call('DEL', keys.message(call('RPOP', list))) end
  return message
end

local function append_notice(channel, text)
  append_message(channel, {msg = text, user = '', url = '', ua = ''})
end
