#!lua
-- Staff's edit of a title, link or tags. args: actor, id, fields, reason
-- Refuses: deleted, reviewed, banned_domain, duplicate_url.
--include core/audit
--include accounts/actor
--include posts/lifecycle

local moderator, post, changed = acting_user(), published_post(args.id), {}
if post.deleted == '1' then forbid('deleted', 'It has been deleted.') end
if post.kind == 'news' or post.kind == 'poll' then forbid('reviewed', 'Articles and polls are edited on their own pages.') end
check_new_link(post, args.fields)

for _, field in ipairs({'title', 'url', 'tags'}) do
  if args.fields[field] and args.fields[field] ~= call('HGET', keys.post(post.id), field) then
    changed[#changed + 1] = field == 'url' and 'link' or field
  end
end
if #changed == 0 then return end
revise_post(post, args.fields)
audit(moderator, 'edited the ' .. table.concat(changed, ' and ') .. ' of', 'post ' .. post.id, '/posts/' .. post.id, args.reason, post.userId)
