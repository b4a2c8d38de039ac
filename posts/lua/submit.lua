#!lua
-- Publishes a link or a diary. args: actor, fields, writing, once?
-- In bulk: id, quiet (no limits, notices or events). Gives the id.
-- Refuses: duplicate_url, removed_link, submitted_recently.
--include core/idempotency
--include core/images
--include accounts/actor
--include posts/lifecycle
--include posts/mentions

local author = acting_user()
local earlier = already_created()
if earlier then return earlier end

if not args.quiet then
  refuse_duplicate(args.fields.canonical)
  refuse_removed_link(args.fields.canonical)
  local wait = settings.SUBMIT_INTERVAL > 0 and call('PTTL', keys.submitted_recently(author.id)) or 0
  if wait > 0 then
    refuse(429, 'submitted_recently', 'You posted a moment ago. You can submit again in {wait}.',
      {retry_after = math.ceil(wait / 1000)})
  end
end

args.fields.text, args.fields.mentions = args.writing.text, args.writing.mentions
local post = create_post(author, args.fields.url == '' and 'diary' or 'link', 'draft', args.fields)
publish_post(post)
register_images(args.writing, '/posts/' .. post.id)
remember_created(post.id)
if not args.quiet then
  notify_mentioned(args.writing, post.id, author)
  if settings.SUBMIT_INTERVAL > 0 then
    call('SET', keys.submitted_recently(author.id), 1, 'EX', settings.SUBMIT_INTERVAL)
  end
end
return post.id
