--include core/images
--include posts/comments/record

local function refuse_if_too_deep(parent)
  if parent and tonumber(parent.depth) >= settings.MAX_REPLY_DEPTH then
    invalid('parent_id', 'Replies go at most ' .. settings.MAX_REPLY_DEPTH .. ' deep.')
  end
end

local function create_comment(author, post, parent, writing, base_score, deleted)
  local comment = {
    id = tostring(args.id or call('INCR', keys.last_item_id())), postId = post.id, parentId = parent and parent.id,
    depth = parent and parent.depth + 1 or 0, userId = author.id, author = author.username,
    text = writing.text, mentions = writing.mentions ~= '' and writing.mentions or nil,
    score = base_score or 0, baseScore = base_score, deleted = deleted and '1' or nil, createdTime = NOW,
  }
  change_comment(comment, comment)
  call('ZADD', replies_key(comment), reply_order(comment), comment.id)
  relist_comment(comment)
  register_images(writing, '/comments/' .. comment.id)
  if now > tonumber(post.commentedTime or 0) then call('HSET', keys.post(post.id), 'commentedTime', NOW) end
  return comment
end
