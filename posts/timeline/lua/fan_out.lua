#!lua
-- Delivers a post to one batch of those who follow its author at this instant, so that arriving
-- late can undo no unfollow or deletion. args: post, cursor?, count. Gives the next cursor, if any.
--keeps cached pages
--include core/paging
--include posts/record
--include posts/timeline/deliver

local post = read_post(args.post)
if not (post and is_listed(post)) then return end
if not args.cursor then deliver_to_timeline(post.userId, post) end
local batch = entries_after(keys.followers(post.userId), args.cursor, args.count)
for _, follower in ipairs(batch) do deliver_to_timeline(follower.id, post) end
if #batch == args.count then return batch[#batch].cursor end
