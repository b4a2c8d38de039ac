local Boards = require('boards/append')
local Locks = require('posts/newsroom/locks')

local ArticleStates = {}

-- What every change of state does besides the change itself.
function ArticleStates.after_change(news_id, notice, facts)
  for _, lock in ipairs(Locks.held(news_id)) do Locks.release(news_id, lock.part) end
  call('DEL', keys.adding(news_id))
  call('SREM', keys.urgent(), news_id)
  Boards.append_notice('news/' .. news_id, notice, facts)
  Locks.announce(news_id, 'state')
end

return ArticleStates
