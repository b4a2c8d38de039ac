-- Casting, changing or withdrawing a vote, under the rules. `ballot` has id, value and as_staff.
local Site = require('core/site')
local Users = require('accounts/actor')
local Trust = require('accounts/trust/trust')
local Comments = require('posts/comments/record')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')
local Ledger = require('posts/votes/ledger')
local Votes = require('posts/votes/lookup')

local Voting = {}

local function check(voter, ballot, item, kind, earlier)
  if not Visibility.is_shown(item) and (ballot.value ~= 0 or earlier == 0) then refuse(kind .. '_deleted') end
  Site.refuse_unless_writable()
  if ballot.value ~= 0 then Sections.refuse_unless_writable(Posts.section_of(item.id), voter) end
  if voter.bot and ballot.value ~= 0 then refuse('bots_cannot_vote') end
  Trust.refuse_if_unconfirmed(voter)
  if item.userId == voter.id then refuse('own_' .. kind) end
  local needs_karma = not (ballot.as_staff or Users.is_remote(voter.username))
  if ballot.value == -1 and earlier ~= -1 and needs_karma and tonumber(voter.karma) < settings.DOWNVOTE_KARMA then
    refuse('downvote_karma', {needed = settings.DOWNVOTE_KARMA, karma = voter.karma})
  end
end

local function is_uncounted(voter, item)
  if Users.is_remote(voter.username) then return not Sections.counts_remote_votes(Posts.section_of(item.id)) end
  return Trust.is_on_probation(voter)
end

-- Tells whether the vote changed.
function Voting.on_post(voter, ballot)
  local post = Posts.published(ballot.id)
  if Visibility.is_merged(post) and ballot.value ~= 0 then refuse('post_merged', {post_id = tonumber(post.mergedInto)}) end
  local earlier = Votes.of(voter.id, post.id)
  check(voter, ballot, post, 'post', earlier)
  if ballot.value == earlier then return false end
  if earlier ~= 0 and not exists(keys.open_vote(post.id, voter.id)) then refuse('vote_too_old') end
  Ledger.record_post_vote(voter.id, post, ballot.value, ballot.value, is_uncounted(voter, post))
  return true
end

-- Tells whether the vote changed, and gives the comment.
function Voting.on_comment(voter, ballot)
  local comment = Comments.in_shown_thread(ballot.id)
  local earlier = Votes.of(voter.id, comment.id)
  check(voter, ballot, comment, 'comment', earlier)
  if now >= comment.createdTime + settings.VOTE_WINDOW then refuse('comment_too_old') end
  if ballot.value ~= earlier then
    Ledger.record_comment_vote(voter.id, comment, ballot.value, is_uncounted(voter, comment))
  end
  return ballot.value ~= earlier, comment
end

return Voting
