local Lifecycle = require('posts/lifecycle')

local Erasing = {}

function Erasing.post(post)
  if call('GET', keys.removed_link(post.canonical)) == post.id then call('DEL', keys.removed_link(post.canonical)) end
  Lifecycle.change(post, {deleted = '1', title = '', slug = 'deleted', url = '', canonical = '', domain = '', tags = '', text = '', mentions = ''})
  for _, id in ipairs(call('LRANGE', keys.poll_answers(post.id), 0, -1)) do call('HSET', keys.answer(id), 'text', '') end
  local document = call('GET', keys.document(post.id))
  for _, link in ipairs(document and cjson.decode(document).links or {}) do call('DEL', keys.link_url(link.id)) end
  call('UNLINK', keys.document(post.id), keys.revisions(post.id))
end

function Erasing.comment(comment) Lifecycle.change(comment, {deleted = '1', text = '', mentions = ''}) end

return Erasing
