#!lua
-- Moves pending counts into the statistics. args: counts, each {day, measure, year, month, weekday}
for _, count in ipairs(args.counts) do
  local field = count.day .. ' ' .. count.measure
  local amount, kind = call('HGET', keys.pending_counts(), field), string.match(count.measure, '^comments/(.+)')
  if amount then
    call('HDEL', keys.pending_counts(), field)
    call('HINCRBY', keys.daily_counts(count.measure), count.day, amount)
    if kind then
      call('INCRBY', keys.yearly_comments(count.year, kind), amount)
      call('INCRBY', keys.monthly_comments(count.month, kind), amount)
      call('INCRBY', keys.weekday_comments(count.weekday), amount)
      call('SET', keys.first_year(), math.min(count.year, call('GET', keys.first_year()) or count.year))
    end
  end
end
