#!lua flags=allow-oom
-- A post's two sorted sets are the originals of its votes; for a comment, the voter's ledger is.
local Fsck = require('core/fsck')
local Items = require('posts/items')
local Votes = require('posts/votes/lookup')

local records, members = Fsck.records, Fsck.members

local function check_post_vote(post_id, user_id)
  local up, down = call('ZSCORE', keys.post_upvotes(post_id), user_id), call('ZSCORE', keys.post_downvotes(post_id), user_id)
  if up and down then return Fsck.expect_entry(keys.post_downvotes(post_id), user_id, false) end
  Fsck.expect_entry(keys.upvoted(user_id), post_id, up)
  Fsck.expect_entry(keys.downvoted(user_id), post_id, down)

  local value, ledger, open = up and 1 or down and -1 or 0, keys.ledger(user_id), keys.open_vote(post_id, user_id)
  if value == 0 then
    if Votes.of(user_id, post_id) ~= 0 then Fsck.report(ledger, 'has a vote that post ' .. post_id .. ' lacks', 'HDEL', ledger, post_id) end
    if exists(open) then Fsck.report(open, 'stands for no vote', 'DEL', open) end
    return
  end
  if Votes.of(user_id, post_id) ~= value then
    local own = call('HGET', keys.post(post_id), 'userId') == user_id
    Fsck.expect_field(ledger, post_id, Votes.ledger_entry(value, own and 0 or value, up or down))
  end
  if exists(open) then Fsck.expect_string(open, value) end
end

local function check_comment_vote(comment_id, user_id)
  local comment = {Items.get(keys.comment(comment_id), 'postId'), Items.get(keys.comment(comment_id), 'createdTime')}
  local value = Votes.of(user_id, comment_id)
  Fsck.expect_entry(keys.voted_comments(user_id), comment_id, value ~= 0 and comment[1])
  local open = comment[2] and now < comment[2] + Fsck.lifetime('VOTE_WINDOW', settings.VOTE_WINDOW) - 1
  for side, key in pairs({[1] = keys.comment_votes_for(comment_id), [-1] = keys.comment_votes_against(comment_id)}) do
    if open or value ~= side then Fsck.expect_member(key, user_id, value == side) end
    if call('TTL', key) == -1 then Fsck.report(key, 'has no lifetime', 'EXPIRE', key, settings.VOTE_WINDOW) end
  end
end

function members.post_upvotes(user_id, _, post_id) check_post_vote(post_id, user_id) end

function members.post_downvotes(user_id, _, post_id) check_post_vote(post_id, user_id) end

function members.upvoted(post_id, _, user_id) check_post_vote(post_id, user_id) end

function members.downvoted(post_id, _, user_id) check_post_vote(post_id, user_id) end

function records.open_vote(post_id, user_id) check_post_vote(post_id, user_id) end

function members.ledger(item_id, _, user_id)
  if Items.exists(keys.comment(item_id)) then check_comment_vote(item_id, user_id) else check_post_vote(item_id, user_id) end
end

function members.voted_comments(comment_id, _, user_id) check_comment_vote(comment_id, user_id) end

function members.comment_votes_for(user_id, _, comment_id) check_comment_vote(comment_id, user_id) end

function members.comment_votes_against(user_id, _, comment_id) check_comment_vote(comment_id, user_id) end

return Fsck.run()
