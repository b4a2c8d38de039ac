#!lua flags=allow-oom
--include posts/fsck
--include posts/comments/record

function records.comment(id)
  local comment, before = read_hash(keys.comment(id)), #problems
  if not (comment.postId and exists(keys.post(comment.postId))) then return report(keys.comment(id), 'has no post') end
  if not (comment.createdTime and comment.userId and comment.text) then return report(keys.comment(id), 'is incomplete') end
  expect_id_issued(id)
  -- The sets of voters are complete only until voting closes.
  if now < comment.createdTime + settings.VOTE_WINDOW - 1 then
    local votes = call('SCARD', keys.comment_votes_for(id)) - call('SCARD', keys.comment_votes_against(id))
    expect_field(keys.comment(id), 'score', (comment.baseScore or 0) + votes)
  end
  comment.score = call('HGET', keys.comment(id), 'score') or 0
  expect_entry(replies_key(comment), id, reply_order(comment))
  expect_entry(keys.user_unlisted(comment.userId), id, is_gone(comment) and id)
  for _, list in ipairs(comment_lists(comment)) do expect_entry(list, id, not is_gone(comment) and comment.createdTime) end
  if args.repair and #problems > before then call('HSET', keys.post(comment.postId), 'threadVersion', VERSION) end
end

local function check_listed(list, id, field, owner)
  local found = call('HGET', keys.comment(id), field)
  if not found or (owner and found ~= owner) then expect_entry(list, id, false) end
end

function members.latest_comments(id) check_listed(keys.latest_comments(), id, 'postId') end

function members.user_comments(id, _, user_id) check_listed(keys.user_comments(user_id), id, 'userId', user_id) end

function members.post_comments(id, _, post_id) check_listed(keys.post_comments(post_id), id, 'postId', post_id) end

function members.replies(id, _, parent_id)
  local place = call('HMGET', keys.comment(id), 'parentId', 'postId')
  if (place[1] or place[2]) ~= parent_id then expect_entry(keys.replies(parent_id), id, false) end
end

return run_checks()
