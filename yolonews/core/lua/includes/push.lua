local Push = {}

-- Sends an event to the browsers that listen to a channel. The log holds it, and pub/sub only
-- says that there is more, so a live process that was disconnected misses nothing.
function Push.send(channel, event, data)
  local id = call('INCR', keys.push_id())
  -- pcall: a damaged counter, or an ACL without channels, must not leave the write half done.
  redis.pcall('XADD', keys.push_log(), 'MINID', math.max(id - settings.PUSH_BACKLOG + 1, 0), id .. '-0',
    'channel', channel, 'event', event, 'data', cjson.encode(data))
  redis.pcall('PUBLISH', keys.push_id(), id)
  return id
end

-- After a change to who may read what: open streams are checked again before they get another event.
function Push.recheck() Push.send('', 'recheck', {}) end

return Push
