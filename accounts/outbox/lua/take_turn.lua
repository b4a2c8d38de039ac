#!lua flags=allow-oom
-- Spaces mails evenly, across all workers. Gives the milliseconds to wait.
local turn = math.max(now, tonumber(call('GET', keys.mail_turn()) or 0))
call('SET', keys.mail_turn(), turn + args.interval, 'EX', 3600)
return math.floor((turn - now) * 1000)
