#!lua
-- Casts, changes or withdraws a vote on a comment. args: actor, id, value. Gives the record.
-- Refuses: deleted, own_comment, not_enough_karma, vote_closed.
--keeps cached pages: others' scores may lag
--include posts/votes/ledger
--include posts/votes/rules

local voter, comment = acting_user(), existing_comment(args.id)
local earlier = vote_of(voter.id, comment.id)
check_vote(voter, comment, 'comment', earlier)
if now >= comment.createdTime + settings.VOTE_WINDOW then
  forbid('vote_closed', 'This comment is too old to vote on.')
end

if args.value ~= earlier then record_comment_vote(voter.id, comment, args.value) end
if not args.quiet then return comment end
