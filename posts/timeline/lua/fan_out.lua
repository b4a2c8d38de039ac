#!lua
-- Delivers a post to one batch of those who follow its author at this instant, so that arriving
-- late can undo no unfollow or deletion. args: post, cursor?, count. Gives the next cursor, if any.
--keeps cached pages
--include core/paging
--include posts/record
--include posts/timeline/deliver

local post = read_post(args.post)
if not (post and is_listed(post)) then return end
if not args.cursor then deliver_to_timelines({post.userId}, post) end
local followers = keys.followers(post.userId)
local first = position_after(followers, args.cursor)
local last = first + args.count - 1
deliver_to_timelines(call('ZREVRANGE', followers, first, last), post)
local last_entry = entries_from(followers, last, 1)[1]
return last_entry and last_entry.cursor
