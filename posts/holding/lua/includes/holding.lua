-- Whether a post or comment waits for approval, and the lists of those that do.
local Events = require('core/events')
local Site = require('core/site')
local Trust = require('accounts/trust/trust')
local Visibility = require('posts/visibility')

local Holding = {}

local function is_repeated(author, fingerprints, thread_id)
  if author.bot or tonumber(author.karma) >= settings.REPEAT_KARMA then return false end
  local is_over = false
  for _, fingerprint in ipairs(fingerprints) do
    local key = keys.repeats(fingerprint)
    local elsewhere = call('SCARD', key) - call('SISMEMBER', key, thread_id)
    if elsewhere >= settings.REPEATS_ALLOWED then is_over = true else call('SADD', key, thread_id) end
    call('EXPIRE', key, settings.REPEAT_WINDOW)
  end
  return is_over
end

function Holding.refuse_unless_allowed(author, writing)
  Site.refuse_unless_writable()
  Trust.refuse_if_unconfirmed(author)
  if writing then Trust.refuse_many_mentions(author, writing.mentions) end
end

-- Gives the cause, if it is to be held. `screen` is from `screening.py`. It writes, so it comes after all refusals.
function Holding.cause(author, screen, thread_id, is_post)
  if not screen then return nil end
  local is_unknown = not author.approved and Trust.is_on_probation(author)
  -- Several unknown accounts that say the same in one thread count as repeats too.
  local is_repeat = is_repeated(author, screen.fingerprints, is_unknown and thread_id .. ' ' .. author.id or thread_id)
  if screen.is_watched then return 'watched' end
  if is_repeat then return 'repeated' end
  return (is_post or screen.has_links) and is_unknown and not screen.is_vetted and 'probation' or nil
end

-- For an edit. The end of probation must not publish what was held for another cause too.
function Holding.cause_of_edit(item, author, screen)
  local cause = Holding.cause(author, screen, item.postId or item.id)
  return not (cause == 'probation' and item.state == 'held') and cause or nil
end

-- Brings the lists in line with a post or comment.
function Holding.index(item)
  local waits = Visibility.is_held(item)
  if not waits then
    call('ZREM', keys.held_items(), item.id)
  elseif call('ZADD', keys.held_items(), 'NX', NOW, item.id) == 1 then
    Events.tell_listeners('WorkArrived')
  end
  if item.postId and waits then call('ZADD', keys.held_comments(item.userId), item.postId, item.id) end
  if item.postId and not waits then call('ZREM', keys.held_comments(item.userId), item.id) end
end

return Holding
