local Images = require('core/images')
local Site = require('core/site')
local Users = require('accounts/actor')
local Posts = require('posts/record')

local Revisions = {}

-- Stores the article as the revision has it, and gives the post's changes.
function Revisions.store(post, revision, author_name)
  call('SET', keys.document(post.id), revision.document)
  Images.register_all(revision.writing, '/posts/' .. post.id)
  call('RPUSH', keys.revisions(post.id),
    cjson.encode({author = author_name, time = now, summary = revision.summary, undo = revision.undo}))
  for _, id in ipairs(revision.dropped_links) do call('DEL', keys.link_url(id)) end
  for _, link in ipairs(revision.links) do
    local earlier_url = call('SET', keys.link_url(link.id), link.url, 'GET')
    if earlier_url and earlier_url ~= link.url then call('DEL', keys.link_hits(link.id)) end
    call('SET', keys.link_hits(link.id), 0, 'NX')
    call('SET', keys.link_article(link.id), post.id)
  end

  return revision.fields
end

-- The same, and credits the writer.
function Revisions.store_and_credit(post, revision, writer)
  local changes = Revisions.store(post, revision, writer.username)
  local writers = call('HGET', keys.post(post.id), 'writers') or ''
  if not string.find(writers .. ' ', ' ' .. writer.id .. ' ', 1, true) then
    changes.writers = writers .. ' ' .. writer.id
  end
  call('ZADD', keys.user_articles(writer.id), 'NX', NOW, post.id)
  return changes
end

-- Python has checked rights against the article as it read it; it tries again if that has changed.
function Revisions.article_as_read(read)
  local post = Posts.of_kind(read.id, 'news', 'article')
  if not Users.is_staff(Users.get(args.actor)) then Site.refuse_unless_writable('newsroom') end
  if post.state ~= read.state or (read.based_on and call('LLEN', keys.revisions(post.id)) ~= read.based_on) then
    refuse('outdated')
  end
  return post
end

return Revisions
