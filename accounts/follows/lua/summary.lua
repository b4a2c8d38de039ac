#!lua flags=no-writes
-- Gives {followers, following, whether the viewer is a follower}. args: user, viewer?
local followers = keys.followers(args.user)
local is_followed = call('ZSCORE', followers, args.viewer or 0) ~= false
return {call('ZCARD', followers), call('ZCARD', keys.following(args.user)), is_followed}
