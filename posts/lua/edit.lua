#!lua
-- An author's edit. args: actor, id, fields, writing?. Refuses: deleted, duplicate_url.
--include accounts/actor
--include posts/lifecycle
--include posts/mentions

local author, post, changes = acting_user(), published_post(args.id), args.fields
if is_gone(post) then forbid('deleted', 'It has been deleted.') end
if changes.canonical and changes.canonical ~= post.canonical then refuse_duplicate(changes.canonical, post.id) end

if changes.url then changes.kind = changes.url == '' and 'diary' or 'link' end
if args.writing then
  notify_mentioned(args.writing, post.id, author, call('HGET', keys.post(post.id), 'mentions'))
  changes.text, changes.mentions = args.writing.text, args.writing.mentions
end
changes.editedTime = NOW
revise_post(post, changes)
