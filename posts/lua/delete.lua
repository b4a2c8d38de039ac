#!lua
-- Marks a post as deleted by its author. args: actor, id
--include accounts/actor
--include posts/lifecycle

acting_user()
local post = read_post(args.id)
if post.kind == 'news' and post.state ~= 'published' then
  forbid('unpublished', 'An unpublished article is discarded in the newsroom, not deleted.')
end
if post.deleted ~= '1' then revise_post(post, {deleted = '1'}) end
