local Seen = {}

local WORDS = constant('moderation.targets.SEEN_FIELDS')

-- `seen` is from `targets.fingerprint`, if the moderator's page said.
function Seen.refuse_if_changed(item, seen)
  if not (seen and item) then return end
  local words = {}
  for i, field in ipairs(WORDS) do words[i] = item[field] or '' end
  if string.sub(redis.sha1hex(table.concat(words, '\n')), 1, #seen) ~= seen then refuse('changed_meanwhile') end
end

return Seen
