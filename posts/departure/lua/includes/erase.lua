--include posts/lifecycle
--include posts/comments/record

local function erase_post(post)
  revise_post(post, {deleted = '1', title = '', slug = 'deleted', url = '', canonical = '', domain = '', tags = '', text = '', mentions = ''})
  for _, id in ipairs(call('LRANGE', keys.poll_answers(post.id), 0, -1)) do call('HSET', keys.answer(id), 'text', '') end
  local document = call('GET', keys.document(post.id))
  for _, link in ipairs(document and cjson.decode(document).links or {}) do call('DEL', keys.link_url(link.id)) end
  call('UNLINK', keys.document(post.id), keys.revisions(post.id))
end

local function erase_comment(comment)
  change_comment(comment, {deleted = '1', text = '', mentions = ''})
  relist_comment(comment)
end
