-- Recording a vote, whose rules the caller has checked. It replaces the voter's earlier one,
-- and takes back exactly the karma that that one credited.
local Stats = require('core/tally')
local Karma = require('accounts/karma/credit')
local Comments = require('posts/comments/record')
local Ranking = require('posts/ranking')
local Orders = require('posts/lists/orders')
local Posts = require('posts/record')
local Votes = require('posts/votes/lookup')

local Ledger = {}

local function write_ledger(voter_id, item_id, author_id, value, karma)
  local earlier, earlier_karma, earlier_day = Votes.of(voter_id, item_id)
  if voter_id ~= author_id then
    if earlier ~= 0 then Stats.count('votes', earlier_day * 86400, -1) end
    if value ~= 0 then Stats.count('votes', now, 1) end
  end
  if value == 0 then
    call('HDEL', keys.ledger(voter_id), item_id)
  else
    call('HSET', keys.ledger(voter_id), item_id, Votes.ledger_entry(value, karma, now))
  end
  Karma.credit(author_id, karma - earlier_karma)
end

function Ledger.record_post_vote(voter_id, post, value, karma)
  local sides = {
    [1] = {keys.post_upvotes(post.id), keys.upvoted(voter_id)},
    [-1] = {keys.post_downvotes(post.id), keys.downvoted(voter_id)},
  }
  local earlier, chosen = sides[Votes.of(voter_id, post.id)], sides[value]
  if earlier then
    call('ZREM', earlier[1], voter_id)
    call('ZREM', earlier[2], post.id)
    call('DEL', keys.open_vote(post.id, voter_id))
  end
  if chosen then
    call('ZADD', chosen[1], NOW, voter_id)
    call('ZADD', chosen[2], NOW, post.id)
    -- A vote loaded in bulk is dated in the past, and has that much less time left.
    local seconds = math.ceil(settings.VOTE_WINDOW - math.max(0, real_now - now))
    if seconds > 0 then call('SET', keys.open_vote(post.id, voter_id), value, 'EX', seconds) end
  end
  write_ledger(voter_id, post.id, post.userId, value, karma)

  local up, down = call('ZCARD', sides[1][1]), call('ZCARD', sides[-1][1])
  Posts.write(post, {upvotes = up, downvotes = down, score = (post.baseScore or 0) + up - down})
  if Posts.is_listed(post) then Orders.update_best(post, now) end
  if Ranking.belongs_in_top(post.id) then Ranking.enter_top(post) end
end

function Ledger.record_comment_vote(voter_id, comment, value)
  local sides = {[1] = keys.comment_votes_for(comment.id), [-1] = keys.comment_votes_against(comment.id)}
  local earlier = Votes.of(voter_id, comment.id)
  if sides[earlier] then call('SREM', sides[earlier], voter_id) end
  if sides[value] then
    call('SADD', sides[value], voter_id)
    call('EXPIRE', sides[value], settings.VOTE_WINDOW)
    call('ZADD', keys.voted_comments(voter_id), comment.postId, comment.id)
  else
    call('ZREM', keys.voted_comments(voter_id), comment.id)
  end

  local without = comment.score - earlier
  local in_range = math.max(math.abs(without), math.abs(without + value)) <= settings.COMMENT_KARMA_RANGE
  write_ledger(voter_id, comment.id, comment.userId, value, in_range and value or 0)
  Comments.write(comment, {score = without + value})
  call('ZADD', Comments.replies_key(comment), Comments.reply_order(comment), comment.id)
end

return Ledger
