#!lua flags=allow-oom
-- Drops a member's suggestions for some posts. args: user, ids
local Suggestions = require('moderation/suggestions/suggestions')

for _, id in ipairs(args.ids) do Suggestions.drop(id, '^' .. args.user .. ' ') end
