#!lua
-- An author's edit. args: actor, id, fields, writing?. Refuses: deleted, locked, banned_domain, duplicate_url.
--include core/images
--include accounts/actor
--include posts/lifecycle
--include posts/mentions

local author, post, changes = acting_user(), published_post(args.id), args.fields
if is_gone(post) then forbid('deleted', 'It has been deleted.') end
if post.locked == '1' then forbid('locked', 'This thread is locked.') end
check_new_link(post, changes)

if args.writing then
  notify_mentioned(args.writing, post.id, author, call('HGET', keys.post(post.id), 'mentions'))
  register_images(args.writing, '/posts/' .. post.id)
  changes.text, changes.mentions = args.writing.text, args.writing.mentions
end
changes.editedTime = NOW
revise_post(post, changes)
