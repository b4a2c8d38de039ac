local Log = require('core/audit')

local SectionLog = {}

-- As `Log.write`, for what is done in a section, or outside any if `section_id` is nil.
function SectionLog.write(section_id, actor, event, facts, reason, user_id)
  facts.section = tonumber(section_id)
  return Log.write(actor, event, facts, reason, user_id)
end

return SectionLog
