local Posts = require('posts/record')

local Index = {}

function Index.each_term(post, terms, visit)
  local prominent, others = string.match(terms, '(.*)|(.*)')
  local second = math.floor(post.publishedTime)
  for term in string.gmatch(prominent, '[^ ]+') do visit(keys.search_term(term), second + 0.5) end
  for term in string.gmatch(others, '[^ ]+') do visit(keys.search_term(term), second) end
end

-- Terms are worked out in Python. If the post has changed since, another event is on its way.
function Index.is_as_read(id, modified) return call('HGET', keys.post(id), 'modifiedTime') == modified end

function Index.update(post, terms)
  local earlier = call('GETDEL', keys.indexed_terms(post.id)) or ''
  for term in string.gmatch(earlier, '[^ |]+') do call('ZREM', keys.search_term(term), post.id) end
  if not Posts.is_listed(post) then return end
  Index.each_term(post, terms, function(key, score) call('ZADD', key, score, post.id) end)
  call('SET', keys.indexed_terms(post.id), terms)
end

return Index
