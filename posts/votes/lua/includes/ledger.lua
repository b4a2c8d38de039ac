-- Recording a vote, whose rules the caller has checked. It replaces the voter's earlier one,
-- and takes back exactly the karma that that one credited.
local Events = require('core/events')
local Stats = require('core/tally')
local Users = require('accounts/actor')
local Karma = require('accounts/karma/credit')
local Trust = require('accounts/trust/trust')
local Comments = require('posts/comments/record')
local Orders = require('posts/lists/orders')
local Ranking = require('posts/ranking')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')
local Votes = require('posts/votes/lookup')

local Ledger = {}

-- Gives what listeners are told of the vote.
local function write_ledger(voter_id, item_id, author_id, value, karma, is_uncounted)
  local earlier, earlier_karma, earlier_day, was_uncounted, had_earned = Votes.of(voter_id, item_id)
  local voter_name = call('HGET', keys.user(voter_id), 'username') or ''
  local is_remote = Users.is_remote(voter_name)
  local earns = value ~= 0 and not is_remote and voter_id ~= author_id and call('HEXISTS', keys.user(author_id), 'newcomer') == 1
    and Trust.is_established(read_hash(keys.user(voter_id)))
  if earns or had_earned then call('HINCRBY', keys.user(author_id), 'earned', (earns and value or 0) - (had_earned and earlier or 0)) end
  -- Karma and statistics are public, so a vote in a closed section adds to neither. It has no day to be taken from later.
  local time = Sections.admits(Posts.section_of(item_id)) and now or 0
  if time == 0 or is_remote then karma = 0 end
  if voter_id ~= author_id then
    if earlier ~= 0 and earlier_day > 0 then Stats.count('votes', earlier_day * 86400, -1) end
    if value ~= 0 and time > 0 then Stats.count('votes', now, 1) end
  end
  if value == 0 then
    call('HDEL', keys.ledger(voter_id), item_id)
  else
    call('HSET', keys.ledger(voter_id), item_id, Votes.ledger_entry(value, karma, time, is_uncounted and 'uncounted' or earns and 'earned'))
  end
  Karma.credit(author_id, karma - earlier_karma)
  return {voter_id = voter_id, voter_name = voter_name, value = value, earlier = earlier, is_uncounted = is_uncounted, was_uncounted = was_uncounted}
end

-- A vote that is not to count is recorded like any other, and offset in the item's `baseScore`.
local function offset_change(voter_id, item_id, value, is_uncounted)
  local earlier, _, _, was_uncounted = Votes.of(voter_id, item_id)
  return (was_uncounted and earlier or 0) - (is_uncounted and value or 0)
end

-- What a voter adds to a post through the duplicates merged into it: nothing if they voted on the post itself.
function Ledger.inherited_vote(voter_id, post)
  if not post.merged or Votes.of(voter_id, post.id) ~= 0 then return 0 end
  for id in string.gmatch(post.merged, '%d+') do
    local value, _, _, is_uncounted = Votes.of(voter_id, id)
    if value ~= 0 then return is_uncounted and 0 or value end
  end
  return 0
end

-- `changes` may have a new `baseScore`.
function Ledger.rescore(post, changes)
  changes.upvotes, changes.downvotes = call('ZCARD', keys.post_upvotes(post.id)), call('ZCARD', keys.post_downvotes(post.id))
  changes.score = (changes.baseScore or post.baseScore or 0) + changes.upvotes - changes.downvotes
  Posts.write(post, changes)
  if post.publishedTime and Visibility.is_listed(post) then Orders.update_best(post, real_now) end
  if Ranking.belongs_in_top(post.id) then Ranking.enter_top(post) end
end

function Ledger.change_inherited(post, change)
  if change == 0 then return end
  Ledger.rescore(post, {baseScore = (post.baseScore or 0) + change, inherited = (post.inherited or 0) + change})
end

function Ledger.record_post_vote(voter_id, post, value, karma, is_uncounted)
  local main = Visibility.is_merged(post) and Posts.read(post.mergedInto) or post
  local inherited, offset = Ledger.inherited_vote(voter_id, main), offset_change(voter_id, post.id, value, is_uncounted)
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
  local vote = write_ledger(voter_id, post.id, post.userId, value, is_uncounted and 0 or karma, is_uncounted)
  Ledger.rescore(post, offset == 0 and {} or {baseScore = (post.baseScore or 0) + offset, uncounted = (post.uncounted or 0) - offset})
  Ledger.change_inherited(main, Ledger.inherited_vote(voter_id, main) - inherited)
  vote.item = post
  Events.tell_listeners('Voted', vote)
end

function Ledger.record_comment_vote(voter_id, comment, value, is_uncounted)
  local offset = offset_change(voter_id, comment.id, value, is_uncounted)
  local sides = {[1] = keys.comment_votes_for(comment.id), [-1] = keys.comment_votes_against(comment.id)}
  local earlier = Votes.of(voter_id, comment.id)
  if sides[earlier] then call('SREM', sides[earlier], voter_id) end
  if sides[value] then
    -- A vote that is loaded in bulk may be on a comment whose voting has long closed.
    if real_now < comment.createdTime + settings.VOTE_WINDOW then
      call('SADD', sides[value], voter_id)
      call('EXPIRE', sides[value], settings.VOTE_WINDOW)
    end
    call('ZADD', keys.voted_comments(voter_id), comment.postId, comment.id)
  else
    call('ZREM', keys.voted_comments(voter_id), comment.id)
  end

  local without = comment.score - earlier
  local in_range = math.max(math.abs(without), math.abs(without + value)) <= settings.COMMENT_KARMA_RANGE
  local vote = write_ledger(voter_id, comment.id, comment.userId, value, in_range and not is_uncounted and value or 0, is_uncounted)
  Comments.write(comment, {score = without + value + offset, baseScore = offset ~= 0 and (comment.baseScore or 0) + offset or nil})
  call('ZADD', Comments.replies_key(comment), 'XX', Comments.reply_order(comment), comment.id)
  vote.item = comment
  Events.tell_listeners('Voted', vote)
end

return Ledger
