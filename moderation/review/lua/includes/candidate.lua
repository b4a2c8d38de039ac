local Posts = require('posts/record')

local Candidates = {}

function Candidates.get(id)
  local post = Posts.of_kind(id, 'news', 'article')
  if post.state ~= 'candidate' then refuse('not_a_candidate') end
  return post
end

return Candidates
