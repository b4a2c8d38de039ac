local Stats = {}

-- Notes a change in a day's count, for the statistics job to roll up.
function Stats.count(measure, time, amount)
  if amount ~= 0 then call('HINCRBY', keys.pending_counts(), math.floor(time / 86400) .. ' ' .. measure, amount) end
end

return Stats
