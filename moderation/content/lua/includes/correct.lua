-- Changing a post's title, link or tags for its author.
local Corrections = require('posts/corrections')
local Lifecycle = require('posts/lifecycle')
local SectionLog = require('posts/sections/log')
local Sections = require('posts/sections/record')
local Inbox = require('notifications/inbox')

local Correct = {}

local KEPT = 20

-- The values stay with the post, and not in the log, so that they go when it does.
function Correct.apply(actor, post, fields, reason)
  local changed, key = Corrections.changed_fields(post, fields), keys.post(post.id)
  if #changed == 0 then return end
  local entry = SectionLog.write(Sections.of(post), actor, 'corrected_post', {id = post.id, fields = changed}, reason, post.userId)
  local history = cjson.decode(call('HGET', key, 'corrections') or '[]')
  for _, field in ipairs(changed) do
    Corrections.note(post, field)
    table.insert(history, {entry = entry, field = field, old = call('HGET', key, field), new = fields[field]})
  end
  fields.corrections = cjson.encode({unpack(history, math.max(#history - KEPT + 1, 1))})
  Lifecycle.change(post, fields)
  if post.userId ~= actor.id then Inbox.add(post.userId, {kind = 'moderation', post = post.id, event = 'corrected_post', reason = reason}) end
end

return Correct
