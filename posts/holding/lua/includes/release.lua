-- Hiding what was public, and publishing what was held.
local Lifecycle = require('posts/lifecycle')
local Mentions = require('posts/mentions')
local NewComments = require('posts/comments/create')
local Announcing = require('posts/comments/announce')
local Comments = require('posts/comments/record')
local Posts = require('posts/record')

local Release = {}

function Release.hide(item, cause)
  if item.postId then
    Comments.change(item, {held = '1', heldFor = cause})
    Comments.relist(item)
  elseif item.state == 'published' and item.kind ~= 'news' and item.kind ~= 'poll' then
    Lifecycle.revise(item, {state = 'held', heldFor = cause})
  end
end

local function stored_mentions(key)
  local writing = {mentions = call('HGET', key, 'mentions') or '', mentioned = {}}
  for name in string.gmatch(writing.mentions, '[^ ]+') do
    table.insert(writing.mentioned, call('GET', keys.user_id_by_name(string.lower(name))) or '0')
  end
  return writing
end

-- One that was never public now tells those whom it would have told.
function Release.publish(item)
  local author = read_hash(keys.user(item.userId))
  if item.postId then
    local is_new = item.unannounced == '1'
    Comments.change(item, {held = '0', unannounced = '0', checked = '1'})
    NewComments.place(item)
    Comments.relist(item)
    if is_new then Announcing.announce(item, author, stored_mentions(keys.comment(item.id))) end
  elseif item.publishedTime then
    Lifecycle.revise(item, {state = 'published', checked = '1'})
  else
    Posts.write(item, {checked = '1'})
    Lifecycle.publish(item)
    Mentions.notify(stored_mentions(keys.post(item.id)), item.id, author)
  end
end

return Release
