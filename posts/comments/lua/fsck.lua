#!lua flags=allow-oom
local Fsck = require('core/fsck')
local Comments = require('posts/comments/record')
local Latest = require('posts/comments/latest')
local PostChecks = require('posts/fsck')
local Items = require('posts/items')
local Visibility = require('posts/visibility')

local records, members = Fsck.records, Fsck.members

local function check_comment(id)
  local comment, before = Items.read(keys.comment(id)), #Fsck.problems
  if not comment then return end
  if not (comment.postId and exists(keys.post(comment.postId))) then return Fsck.report(keys.comment(id), 'has no post') end
  if not (comment.createdTime and comment.userId and comment.text) then return Fsck.report(keys.comment(id), 'is incomplete') end
  local post_id, part = Items.part_of(comment.text)
  if part and not exists(keys.sealed_texts(post_id, part)) then Fsck.report(keys.comment(id), 'has its text in a part that is missing') end
  PostChecks.expect_id_issued(id)
  -- The sets of voters are complete only until voting closes.
  if now < comment.createdTime + Fsck.lifetime('VOTE_WINDOW', settings.VOTE_WINDOW) - 1 then
    local votes = call('SCARD', keys.comment_votes_for(id)) - call('SCARD', keys.comment_votes_against(id))
    local score = (comment.baseScore or 0) + votes
    if Fsck.differ(comment.score, score) then Fsck.expect_field(args.repair and Items.open(keys.comment(id)) or keys.comment(id), 'score', score) end
  end
  comment.score = Items.get(keys.comment(id), 'score') or 0
  Fsck.expect_entry(Comments.replies_key(comment), id, comment.neverShown ~= '1' and Comments.reply_order(comment))
  Fsck.expect_entry(keys.post_comments(comment.postId), id, Visibility.is_shown(comment) and comment.createdTime)
  if call('HEXISTS', keys.unsettled(), 'thread ' .. comment.postId) == 0 then
    local time = Comments.is_public(comment) and comment.createdTime
    Fsck.expect_entry(keys.user_unlisted(comment.userId), id, not time and id)
    Fsck.expect_entry(keys.latest_comments(Latest.hour_of(comment.createdTime)), id, time)
    Fsck.expect_entry(keys.user_comments(comment.userId), id, time)
  end
  if args.repair and #Fsck.problems > before then call('HSET', keys.post(comment.postId), 'threadVersion', VERSION) end
end

function records.comment(id) check_comment(id) end

function members.sealed_comments(id) if Items.exists(keys.comment(id)) then check_comment(id) end end

local function check_hour(hour) Fsck.expect_entry(keys.comment_hours(), hour, exists(keys.latest_comments(hour)) and hour) end

function records.latest_comments(hour) check_hour(hour) end

function members.comment_hours(hour) check_hour(hour) end

local function check_listed(list, id, field, owner)
  local found = Items.get(keys.comment(id), field)
  if not found or (owner and found ~= owner) then Fsck.expect_entry(list, id, false) end
end

function members.latest_comments(id, _, hour)
  local time = Items.get(keys.comment(id), 'createdTime')
  if not time or Latest.hour_of(time) ~= tonumber(hour) then Fsck.expect_entry(keys.latest_comments(hour), id, false) end
end

function members.user_comments(id, _, user_id) check_listed(keys.user_comments(user_id), id, 'userId', user_id) end

function members.post_comments(id, _, post_id) check_listed(keys.post_comments(post_id), id, 'postId', post_id) end

function members.replies(id, _, parent_id)
  local place = Items.get(keys.comment(id), 'parentId') or Items.get(keys.comment(id), 'postId')
  if place ~= parent_id then Fsck.expect_entry(keys.replies(parent_id), id, false) end
end

local function check_saved(id, user_id)
  local is_saved = call('ZSCORE', keys.saved_comments(user_id), id)
  Fsck.expect_entry(keys.saved_by_post(user_id), id, is_saved and Items.get(keys.comment(id), 'postId'))
end

function members.saved_comments(id, _, user_id) check_saved(id, user_id) end
function members.saved_by_post(id, _, user_id) check_saved(id, user_id) end

return Fsck.run()
