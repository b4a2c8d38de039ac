#!lua
-- Casts, changes or withdraws a vote on a post. args: actor, id, value, viewer?
-- Gives the viewer {record, their reading, their mutes}. Refuses: deleted, own_post, not_enough_karma, vote_closed.
--keeps cached pages: others' scores may lag
--include posts/votes/ledger
--include posts/votes/rules

local voter, post = acting_user(), published_post(args.id)
local earlier = vote_of(voter.id, post.id)
check_vote(voter, post, 'post', earlier)

if args.value ~= earlier then
  if earlier ~= 0 and not exists(keys.open_vote(post.id, voter.id)) then
    forbid('vote_closed', 'That vote is too old to change.')
  end
  record_post_vote(voter.id, post, args.value, args.value)
end
if args.viewer then return {call('HGETALL', keys.post(post.id)), call('GET', keys.reading(post.id, voter.id)), call('SMEMBERS', keys.mutes(voter.id))} end
