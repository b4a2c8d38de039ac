#!lua
-- A vote in bulk, on a post or a comment. args: actor, id, value
local Users = require('accounts/actor')
local Items = require('posts/items')
local Voting = require('posts/votes/rules')

return for_each_in_batch(function()
  local voter = Users.acting()
  local ballot = {id = args.id, value = args.value, as_staff = Users.is_staff(voter)}
  if Items.exists(keys.comment(args.id)) then Voting.on_comment(voter, ballot) else Voting.on_post(voter, ballot) end
end)
