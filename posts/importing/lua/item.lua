#!lua
-- Stores an imported item, unless it is here already. Gives its id, or false if it was.
-- args: source, key, type, author, parent?, has_time, and what `entries.py` gives for the type.
local Events = require('core/events')
local Images = require('core/images')
local Users = require('accounts/actor')
local NewComments = require('posts/comments/create')
local Lifecycle = require('posts/lifecycle')
local Answers = require('posts/polls/answers')
local Posts = require('posts/record')

local index = keys.imported_items(args.source)
local earlier = call('HGET', index, args.key)
if earlier then
  local time = call('HGET', keys.post(earlier), 'createdTime') or call('HGET', keys.comment(earlier), 'createdTime')
  if args.has_time and tonumber(args.key) and time and math.abs(time - now) > 60 then refuse('other_source') end
  return false
end

local author, parent_id = Users.get(args.author), args.parent and call('HGET', index, args.parent)
if args.parent and not parent_id then refuse('orphan', {parent = args.parent}) end
local store = {}

function store.post()
  local fields = args.fields
  -- The author's own vote is added on top, as for any post.
  fields.text, fields.mentions, fields.baseScore = args.writing.text, '', args.score and args.score - 1
  fields.deleted = args.deleted and '1' or '0'
  local post = Lifecycle.create(author, args.is_poll and 'poll' or fields.url == '' and 'diary' or 'link', 'draft', fields)
  Lifecycle.publish_old(post)
  Images.register_all_lazily(args.writing, '/posts/' .. post.id)
  Events.emit('PostImported', {post_id = tonumber(post.id)})
  return post.id
end

function store.comment()
  local post_id = call('HGET', keys.comment(parent_id), 'postId')
  local post = Posts.published(post_id or parent_id)
  local past = {base_score = args.score, deleted = args.deleted}
  local comment = NewComments.create(author, post, NewComments.parent_in(post, post_id and parent_id), args.writing, past)
  Images.register_all_lazily(args.writing, '/comments/' .. comment.id)
  return comment.id
end

function store.answer()
  local id = Answers.create(Posts.of_kind(parent_id, 'poll', 'poll').id, args.text, nil, args.score)
  call('RPUSH', keys.poll_answers(parent_id), id)
  return id
end

local id = store[args.type]()
call('HSET', index, args.key, id)
return tonumber(id)
