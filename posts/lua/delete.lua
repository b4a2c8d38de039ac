#!lua
-- Marks a post as deleted by its author. args: actor, id
--include accounts/actor
--include posts/lifecycle

acting_user()
local post = published_post(args.id)
if post.deleted ~= '1' then revise_post(post, {deleted = '1'}) end
