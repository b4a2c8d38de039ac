#!lua
-- An author's edit. args: actor, id, writing. Gives the record. Refuses: deleted.
--include accounts/actor
--include posts/mentions
--include posts/comments/record

local author, comment = acting_user(), existing_comment(args.id)
if is_gone(comment) then forbid('deleted', 'It has been deleted.') end

notify_mentioned(args.writing, comment.postId, author, comment.mentions)
change_comment(comment, {text = args.writing.text, mentions = args.writing.mentions, editedTime = NOW})
return comment
