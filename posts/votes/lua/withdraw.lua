#!lua flags=allow-oom
-- Withdraws some of a user's votes, and takes back the karma that each credited. args: user, ids
local Comments = require('posts/comments/record')
local Posts = require('posts/record')
local Ledger = require('posts/votes/ledger')
local Votes = require('posts/votes/lookup')

local voter_id = tostring(args.user)

for _, id in ipairs(args.ids) do
  local post = Posts.read(id)
  -- The automatic vote on their own post stays, in case the post is restored.
  if Votes.of(voter_id, id) ~= 0 and not (post and post.userId == voter_id) then
    if post then Ledger.record_post_vote(voter_id, post, 0, 0) else Ledger.record_comment_vote(voter_id, Comments.get(id), 0) end
    Posts.note_change(id)
  end
end
