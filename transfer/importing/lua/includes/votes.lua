-- An imported item's votes. Their karma was paid in the source, so none is credited.
local Stats = require('core/tally')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local Votes = require('posts/votes/lookup')
local Tracking = require('transfer/importing/tracking')

local ImportedVotes = {}

local function set_on_post(post, user_id, earlier, vote)
  local sides = {[1] = {keys.post_upvotes, keys.upvoted}, [-1] = {keys.post_downvotes, keys.downvoted}}
  if earlier ~= 0 then
    call('ZREM', sides[earlier][1](post.id), user_id)
    call('ZREM', sides[earlier][2](user_id), post.id)
    call('DEL', keys.open_vote(post.id, user_id))
  end
  if not vote then return end
  call('ZADD', sides[vote.value][1](post.id), vote.time, user_id)
  call('ZADD', sides[vote.value][2](user_id), vote.time, post.id)
  local seconds = math.floor(vote.time + settings.VOTE_WINDOW - now)
  if seconds > 0 then call('SET', keys.open_vote(post.id, user_id), vote.value, 'EX', seconds) end
end

local function set_on_comment(comment, user_id, earlier, vote)
  local sides = {[1] = keys.comment_votes_for, [-1] = keys.comment_votes_against}
  if earlier ~= 0 then call('SREM', sides[earlier](comment.id), user_id) end
  if not vote then return call('ZREM', keys.voted_comments(user_id), comment.id) end
  call('ZADD', keys.voted_comments(user_id), comment.postId, comment.id)
  if now < comment.createdTime + settings.VOTE_WINDOW then
    call('SADD', sides[vote.value](comment.id), user_id)
    call('EXPIRE', sides[vote.value](comment.id), settings.VOTE_WINDOW)
  end
end

local function set(item, user_id, earlier, earlier_day, vote)
  local set_on_item = item.postId and set_on_comment or set_on_post
  set_on_item(item, user_id, earlier, vote)
  local is_public = Sections.admits(item.postId and Posts.section_of(item.postId) or Sections.of(item))
  if vote and not is_public then vote.entry = string.gsub(vote.entry, '^(%S+ %S+) %d+', '%1 0') end -- it is in no day's statistics
  if vote then call('HSET', keys.ledger(user_id), item.id, vote.entry) else call('HDEL', keys.ledger(user_id), item.id) end
  if user_id == item.userId then return end
  if earlier ~= 0 and earlier_day > 0 then Stats.count('votes', earlier_day * 86400, -1) end
  if vote and is_public then Stats.count('votes', vote.time, 1) end
end

-- Brings the votes in line with `args.votes`, and notes them in the entry as signed user ids.
-- Gives by how much they change the score, and by how much the rest of `args.score` does.
function ImportedVotes.update(item, entry)
  local before, wanted, seen, total, change = {}, {}, {}, 0, 0
  for minus, user_id in string.gmatch(entry.set or '', '(%-?)(%d+)') do before[user_id] = minus == '' and 1 or -1 end
  for _, vote in ipairs(args.votes) do
    local user_id = Tracking.member_id(vote[1])
    if user_id and not wanted[user_id] then
      wanted[user_id], before[user_id] = {value = vote[2], time = vote[3], entry = vote[4]}, before[user_id] or 0
      seen[#seen + 1], total = vote[2] * user_id, total + vote[2]
    end
  end
  for user_id, earlier in pairs(before) do
    local vote, here, _, day = wanted[user_id], 0, nil, nil
    if entry.stored then here, _, day = Votes.of(user_id, item.id) end
    local value = vote and vote.value or 0
    if value ~= earlier and here == earlier and not Tracking.has_left(user_id) and Tracking.note('changed') then
      set(item, user_id, earlier, day, vote)
      change, here = change + value - earlier, value
    end
    if vote and here ~= 0 then Tracking.count('votes', 1) end
  end
  local base = (args.score or total) - total
  local base_change = base - (entry.number or 0)
  entry.set, entry.number = table.concat(seen, ' '), base
  return change, base_change
end

return ImportedVotes
