local Approval = require('moderation/waiting/approval')

local On = {}

function On.Vouched(event) Approval.release_probation(event.moderator, event.user_id) end

return On
