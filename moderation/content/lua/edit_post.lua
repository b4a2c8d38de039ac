#!lua
-- Staff's edit of a title, link or tags. args: actor, id, fields, reason
-- Refuses: deleted, reviewed, duplicate_url, removed_link.
--include core/audit
--include accounts/actor
--include posts/corrections
--include posts/lifecycle

local moderator, post = acting_user(), published_post(args.id)
if post.deleted == '1' then forbid('deleted', 'It has been deleted.') end
if post.kind == 'news' or post.kind == 'poll' then forbid('reviewed', 'Articles and polls are edited on their own pages.') end
check_new_link(post, args.fields)

local changed = changed_fields(post, args.fields)
if #changed == 0 then return end

for i, field in ipairs(changed) do
  note_correction(post, field)
  changed[i] = field == 'url' and 'link' or field
end
revise_post(post, args.fields)
audit(moderator, 'edited the ' .. table.concat(changed, ' and ') .. ' of', 'post ' .. post.id, '/posts/' .. post.id, args.reason, post.userId)
