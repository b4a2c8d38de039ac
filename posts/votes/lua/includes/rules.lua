--include accounts/actor
--include posts/record

local function check_vote(voter, item, noun, earlier)
  if is_gone(item) and (args.value ~= 0 or earlier == 0) then forbid('deleted', 'This ' .. noun .. ' has been deleted.') end
  if item.userId == voter.id then forbid('own_' .. noun, "You can't vote on your own " .. noun .. '.') end
  if args.value == -1 and earlier ~= -1 and not args.as_staff and tonumber(voter.karma) < settings.DOWNVOTE_KARMA then
    forbid('not_enough_karma', 'Voting down takes ' .. settings.DOWNVOTE_KARMA .. ' karma; you have ' .. voter.karma .. '.')
  end
end
