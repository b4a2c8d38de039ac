-- Creating, publishing and revising a post of any kind.
--include core/events
--include accounts/dashboard/notify
--include posts/listing
--include posts/votes/ledger
--include posts/timeline/deliver

local function create_post(author, kind, state, fields)
  local post = {
    id = tostring(args.id or call('INCR', keys.last_item_id())), kind = kind, firstKind = kind, state = state,
    userId = author.id, author = author.username, url = '', canonical = '', domain = '', tags = '',
    score = 0, rank = 0, upvotes = 0, downvotes = 0, commentCount = 0, deleted = '0',
    createdTime = NOW, modifiedTime = NOW, version = VERSION, threadVersion = VERSION,
  }
  for field, value in pairs(fields) do post[field] = value end
  write_hash(keys.post(post.id), post)
  return post
end

local function publish_post(post)
  unlist_post(post)
  record_post_vote(post.userId, post, 1, 0)
  change_post(post, {state = 'published', publishedTime = NOW, modifiedTime = NOW})
  list_post(post)
  deliver_to_timelines({post.userId}, post) -- its author must not wait for the fan-out
  if not args.quiet then emit('PostCreated', {post_id = tonumber(post.id)}) end
end

-- Applies changes that may move a post into or out of its lists.
local function revise_post(post, changes)
  changes.modifiedTime = NOW
  unlist_post(post)
  change_post(post, changes)
  list_post(post)
  if post.state == 'published' then emit('PostChanged', {post_id = tonumber(post.id)}) end
end

local function check_new_link(post, changes)
  if not changes.url then return end
  if changes.canonical ~= post.canonical then
    refuse_duplicate(changes.canonical, post.id)
    refuse_removed_link(changes.canonical, post.id)
  end
  changes.kind = changes.url == '' and 'diary' or 'link'
end
