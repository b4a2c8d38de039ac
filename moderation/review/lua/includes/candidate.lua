--include core/audit
--include accounts/actor
--include posts/record
--include posts/newsroom/states

local function candidate()
  local post = post_of_kind(args.id, 'news', 'article')
  if post.state ~= 'candidate' then conflict('not_a_candidate', 'This article is not waiting for review.') end
  return post
end
