--include boards/append
--include posts/newsroom/locks

-- What every change of state does besides the change itself.
local function close_stage(news_id, notice)
  for _, lock in ipairs(open_locks(news_id)) do release_lock(news_id, lock.part) end
  call('SREM', keys.urgent(), news_id)
  append_notice('news/' .. news_id, notice)
  announce(news_id, 'state')
end
