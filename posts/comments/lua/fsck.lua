#!lua flags=allow-oom
local Fsck = require('core/fsck')
local Comments = require('posts/comments/record')
local PostChecks = require('posts/fsck')
local Visibility = require('posts/visibility')

local records, members = Fsck.records, Fsck.members

function records.comment(id)
  local comment, before = read_hash(keys.comment(id)), #Fsck.problems
  if not (comment.postId and exists(keys.post(comment.postId))) then return Fsck.report(keys.comment(id), 'has no post') end
  if not (comment.createdTime and comment.userId and comment.text) then return Fsck.report(keys.comment(id), 'is incomplete') end
  if string.byte(comment.text) == 0 and not exists(keys.text_dictionary(string.sub(comment.text, 2, 7))) then
    Fsck.report(keys.comment(id), 'is packed with a dictionary that is missing')
  end
  PostChecks.expect_id_issued(id)
  -- The sets of voters are complete only until voting closes.
  if now < comment.createdTime + Fsck.lifetime('VOTE_WINDOW', settings.VOTE_WINDOW) - 1 then
    local votes = call('SCARD', keys.comment_votes_for(id)) - call('SCARD', keys.comment_votes_against(id))
    Fsck.expect_field(keys.comment(id), 'score', (comment.baseScore or 0) + votes)
  end
  comment.score = call('HGET', keys.comment(id), 'score') or 0
  Fsck.expect_entry(Comments.replies_key(comment), id, comment.neverShown ~= '1' and Comments.reply_order(comment))
  Fsck.expect_entry(keys.post_comments(comment.postId), id, Visibility.is_shown(comment) and comment.createdTime)
  if call('HEXISTS', keys.unsettled(), 'thread ' .. comment.postId) == 0 then
    local time = Comments.is_public(comment) and comment.createdTime
    Fsck.expect_entry(keys.user_unlisted(comment.userId), id, not time and id)
    Fsck.expect_entry(keys.latest_comments(), id, time)
    Fsck.expect_entry(keys.user_comments(comment.userId), id, time)
  end
  if args.repair and #Fsck.problems > before then call('HSET', keys.post(comment.postId), 'threadVersion', VERSION) end
end

local function check_listed(list, id, field, owner)
  local found = call('HGET', keys.comment(id), field)
  if not found or (owner and found ~= owner) then Fsck.expect_entry(list, id, false) end
end

function members.latest_comments(id) check_listed(keys.latest_comments(), id, 'postId') end

function members.user_comments(id, _, user_id) check_listed(keys.user_comments(user_id), id, 'userId', user_id) end

function members.post_comments(id, _, post_id) check_listed(keys.post_comments(post_id), id, 'postId', post_id) end

function members.replies(id, _, parent_id)
  local place = call('HMGET', keys.comment(id), 'parentId', 'postId')
  if (place[1] or place[2]) ~= parent_id then Fsck.expect_entry(keys.replies(parent_id), id, false) end
end

local function check_saved(id, user_id)
  local is_saved = call('ZSCORE', keys.saved_comments(user_id), id)
  Fsck.expect_entry(keys.saved_by_post(user_id), id, is_saved and call('HGET', keys.comment(id), 'postId'))
end

function members.saved_comments(id, _, user_id) check_saved(id, user_id) end
function members.saved_by_post(id, _, user_id) check_saved(id, user_id) end

return Fsck.run()
