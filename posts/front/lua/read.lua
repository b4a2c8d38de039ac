#!lua flags=no-writes
-- What the home page has besides its list. args: viewer?
--include posts/record
--include posts/polls/answers
--include posts/votes/lookup

local front, count = {}, call('LLEN', keys.banners())
if count > 0 then
  front.banner = call('GET', keys.banner(call('LINDEX', keys.banners(), redis_time[2] % count))) or nil
end
local post = read_post(call('GET', keys.headline()) or 0)
if post and is_listed(post) then
  front.headline, front.my_vote = read_hash(keys.post(post.id)), args.viewer and vote_of(args.viewer, post.id) or 0
end
local poll_id = call('GET', keys.current_poll())
if poll_id then
  front.poll_version, front.my_answer = call('GET', keys.site_version()) or VERSION, args.viewer and answer_of(args.viewer, poll_id)
end
return front
