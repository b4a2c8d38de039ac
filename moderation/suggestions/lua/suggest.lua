#!lua
-- A member's title or tags for a post. Tells whether it was applied.
-- args: actor, id, fields, is_watched (it has a watched word, so only staff can apply it)
-- Refuses: deleted, edited_elsewhere, not_established, blocked, nothing_suggested.
local Site = require('core/site')
local Users = require('accounts/actor')
local Restrictions = require('accounts/restrictions/checks')
local Trust = require('accounts/trust/trust')
local Corrections = require('posts/corrections')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')
local Correct = require('moderation/content/correct')
local Suggestions = require('moderation/suggestions/suggestions')

local member, post = Users.acting(), Posts.published(args.id)
Site.refuse_unless_writable()
Sections.refuse_unless_writable(Sections.of(post), member)
Restrictions.refuse_if_blocked(member)
if not Trust.is_established(member) then refuse('not_established') end
if not Visibility.is_listed(post) then refuse('deleted') end
if post.kind == 'news' or post.kind == 'poll' then refuse('edited_elsewhere') end
local changed, agreed = Corrections.changed_fields(post, args.fields), {}
if #changed == 0 then refuse('nothing_suggested') end

for _, field in ipairs(changed) do call('HSET', keys.suggestions(post.id), member.id .. ' ' .. field, args.fields[field]) end
if call('ZADD', keys.open_suggestions(), 'NX', NOW, post.id) == 1 then call('SET', keys.work_arrived(), NOW) end
local tally = Suggestions.tally(post.id)
for _, field in ipairs(changed) do
  -- Once a field has been corrected, only staff change it again.
  local is_agreed = tally[field][args.fields[field]] >= settings.SUGGESTIONS_TO_APPLY
  if is_agreed and not args.is_watched and not Corrections.was_corrected(post, field) then
    agreed[field] = args.fields[field]
    Suggestions.drop(post.id, field)
  end
end
agreed.slug = agreed.title and args.fields.slug
local is_applied = next(agreed) ~= nil
Correct.apply({username = ''}, post, agreed, '')
return {applied = is_applied}
