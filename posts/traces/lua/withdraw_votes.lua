#!lua flags=allow-oom
-- Withdraws a user's votes, and takes back the karma that each credited. args: user, items?, polls?
--include posts/votes/ledger
--include posts/polls/answers

local voter_id = tostring(args.user)
for _, id in ipairs(args.items or {}) do
  local post = read_post(id)
  -- The automatic vote on their own post stays, in case the post is restored.
  if vote_of(voter_id, id) ~= 0 and not (post and post.userId == voter_id) then
    if post then record_post_vote(voter_id, post, 0, 0) else record_comment_vote(voter_id, existing_comment(id), 0) end
  end
end

for _, poll_id in ipairs(args.polls or {}) do
  local answer_id = answer_of(voter_id, poll_id)
  if answer_id then
    call('SREM', keys.answer_voters(answer_id), voter_id)
    call('HINCRBY', keys.answer(answer_id), 'votes', -1)
  end
end
