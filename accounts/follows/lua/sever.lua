#!lua flags=allow-oom
-- Ends some of the follows of a closed account or a spammer, in both directions. args: user. Gives whether more may remain.
local following, followers = call('ZPOPMIN', keys.following(args.user), 200), call('ZPOPMIN', keys.followers(args.user), 200)
for i = 1, #following, 2 do call('ZREM', keys.followers(following[i]), args.user) end
for i = 1, #followers, 2 do
  call('ZREM', keys.following(followers[i]), args.user)
  call('DEL', keys.timeline(followers[i]), keys.timeline_size(followers[i]))
end
call('DEL', keys.timeline(args.user), keys.timeline_size(args.user))
return #following + #followers > 0
