-- Whose reports can hide an item.
local Users = require('accounts/actor')
local Trust = require('accounts/trust/trust')
local Sections = require('posts/sections/record')
local Targets = require('moderation/targets')

local Weight = {}

function Weight.is_enough(kind, item)
  local reports = keys.reports(kind, item.id)
  if settings.REPORTS_TO_HIDE == 0 or call('HLEN', reports) < settings.REPORTS_TO_HIDE then return false end
  if item.approved == '1' or Sections.is_moderator(Targets.section_of(kind, item.id), Users.get(item.userId)) then return false end
  local count = 0
  for _, id in ipairs(call('HKEYS', reports)) do
    local reporter = Users.get(id)
    local is_trusted = Trust.is_established(reporter) and not Users.is_remote(reporter.username)
    if is_trusted and tonumber(reporter.dismissed or 0) < settings.DISMISSALS_ALLOWED then count = count + 1 end
  end
  return count >= settings.REPORTS_TO_HIDE
end

-- Closes a case, and notes for its reporters whether they were right. Tells whether it was open.
function Weight.settle(kind, id, is_upheld)
  for _, user_id in ipairs(call('HKEYS', keys.reports(kind, id))) do
    if is_upheld then call('HDEL', keys.user(user_id), 'dismissed') else call('HINCRBY', keys.user(user_id), 'dismissed', 1) end
  end
  return Targets.close_case(kind, id)
end

return Weight
