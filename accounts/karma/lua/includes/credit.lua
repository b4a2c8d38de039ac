local Karma = {}

function Karma.credit(user_id, amount)
  if amount == 0 then return end
  call('INCRBY', keys.pending_karma(user_id), amount)
  call('SADD', keys.users_with_pending_karma(), user_id)
end

return Karma
