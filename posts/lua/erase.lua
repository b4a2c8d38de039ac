#!lua flags=allow-oom
-- Takes a closed account's name off some of its posts, and erases them if it asked for that.
-- args: ids (those of comments are skipped), account
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')

local function erase(post)
  Lifecycle.revise(post, {deleted = '1', title = '', slug = 'deleted', url = '', canonical = '', domain = '', tags = '', text = '', mentions = ''})
  for _, id in ipairs(call('LRANGE', keys.poll_answers(post.id), 0, -1)) do call('HSET', keys.answer(id), 'text', '') end
  local document = call('GET', keys.document(post.id))
  for _, link in ipairs(document and cjson.decode(document).links or {}) do call('DEL', keys.link_url(link.id)) end
  call('UNLINK', keys.document(post.id), keys.revisions(post.id))
end

for _, id in ipairs(args.ids) do
  local post = Posts.read(id)
  if post then
    -- An article that others wrote in is theirs too. A deleted post's text is always erased.
    local is_shared = string.find(call('HGET', keys.post(id), 'writers') or '', '%d %d')
    if not is_shared and (post.deleted == '1' or args.account.erase) then erase(post) end
    Posts.change(post, {author = args.account.name})
  end
end
