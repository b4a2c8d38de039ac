#!lua
-- Stores an imported item, unless it is here already. Gives its id, or false if it was.
-- args: source, key, type, author, parent?, has_time, quiet, and what `entries.py` gives for the type.
--include core/images
--include accounts/actor
--include posts/lifecycle
--include posts/comments/create
--include posts/polls/answers

local index = keys.imported_items(args.source)
local earlier = call('HGET', index, args.key)
if earlier then
  local time = call('HGET', keys.post(earlier), 'createdTime') or call('HGET', keys.comment(earlier), 'createdTime')
  if args.has_time and tonumber(args.key) and time and math.abs(time - now) > 60 then
    conflict('other_source', 'Another item with this id was imported before. If this file is from another site, name it with --source.')
  end
  return false
end

local author, parent_id = existing_user(args.author), args.parent and call('HGET', index, args.parent)
if args.parent and not parent_id then conflict('orphan', 'Item ' .. args.parent .. ', which it belongs to, is neither in the file nor imported.') end
local store = {}

function store.post()
  local fields = args.fields
  -- The author's own vote is added on top, as for any post.
  fields.text, fields.mentions, fields.baseScore = args.writing.text, '', args.score and args.score - 1
  fields.deleted = args.deleted and '1' or '0'
  local post = create_post(author, args.is_poll and 'poll' or fields.url == '' and 'diary' or 'link', 'draft', fields)
  publish_post(post)
  register_images(args.writing, '/posts/' .. post.id)
  if exists(keys.followers(author.id)) then emit('PostImported', {post_id = tonumber(post.id)}) end
  return post.id
end

function store.comment()
  local parent = read_hash(keys.comment(parent_id))
  local post = published_post(parent and parent.postId or parent_id)
  refuse_if_too_deep(parent)
  local comment = create_comment(author, post, parent, args.writing, args.score, args.deleted)
  return comment.id
end

function store.answer()
  local id = create_answer(post_of_kind(parent_id, 'poll', 'poll').id, args.text, nil, args.score)
  call('RPUSH', keys.poll_answers(parent_id), id)
  return id
end

local id = store[args.type]()
call('HSET', index, args.key, id)
return tonumber(id)
