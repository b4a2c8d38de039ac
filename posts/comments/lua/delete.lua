#!lua
-- Marks a comment as deleted by its author; it keeps its place in the thread. args: actor, id
--include accounts/actor
--include posts/comments/record

acting_user()
local comment = existing_comment(args.id)
change_comment(comment, {deleted = '1'})
relist_comment(comment)
