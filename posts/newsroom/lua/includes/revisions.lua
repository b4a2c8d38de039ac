--include core/images
--include posts/record

-- Stores the article as `args.revision` has it, and gives the post's changes.
local function store_revision(post, author_name)
  local revision = args.revision
  call('SET', keys.document(post.id), revision.document)
  register_images(revision.writing, '/posts/' .. post.id)
  call('RPUSH', keys.revisions(post.id),
    cjson.encode({author = author_name, time = now, summary = revision.summary, undo = revision.undo}))
  for _, id in ipairs(revision.dropped_links) do call('DEL', keys.link_url(id)) end
  for _, link in ipairs(revision.links) do
    call('MSET', keys.link_url(link.id), link.url, keys.link_article(link.id), post.id)
    call('SET', keys.link_hits(link.id), 0, 'NX')
  end

  return revision.fields
end

-- The same, and credits the writer.
local function record_revision(post, writer)
  local changes = store_revision(post, writer.username)
  local writers = call('HGET', keys.post(post.id), 'writers') or ''
  if not string.find(writers .. ' ', ' ' .. writer.id .. ' ', 1, true) then
    changes.writers = writers .. ' ' .. writer.id
  end
  call('ZADD', keys.user_articles(writer.id), 'NX', NOW, post.id)
  return changes
end

-- Python has checked rights against the article as it read it; it tries again if that has changed.
local function article_as_read()
  local post = post_of_kind(args.id, 'news', 'article')
  if post.state ~= args.state or (args.based_on and call('LLEN', keys.revisions(post.id)) ~= args.based_on) then
    conflict('outdated', 'The article changed just now. Try again.')
  end
  return post
end
