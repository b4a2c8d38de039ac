#!lua flags=no-writes
-- The home page: part of the ranking, and what surrounds it. args: cursor?, count, viewer?, muting
--include posts/personal
--include posts/record
--include posts/polls/answers
--include posts/votes/lookup

local front, count = describe_top(),call('LLEN', keys.banners())
if count > 0 then
  front.banner = call('GET', keys.banner(call('LINDEX', keys.banners(), redis_time[2] % count))) or nil
end
local headline_id, poll_id, site_version = unpack(call('MGET', keys.headline(), keys.current_poll(), keys.site_version()))
local post = headline_id and read_post(headline_id)
if post and is_listed(post) then
  front.headline, front.my_vote = read_hash(keys.post(post.id)), args.viewer and vote_of(args.viewer, post.id) or 0
end
if poll_id then
  front.poll_version, front.my_answer = site_version or VERSION, args.viewer and answer_of(args.viewer, poll_id)
end
return front
