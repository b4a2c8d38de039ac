#!lua
-- An author's edit. args: actor, id, writing. Gives the record. Refuses: deleted.
--include core/images
--include accounts/actor
--include accounts/standing/checks
--include posts/mentions
--include posts/comments/record

local author, comment = acting_user(), existing_comment(args.id)
refuse_if_blocked(author)
if call('HGET', keys.post(comment.postId), 'locked') == '1' then forbid('locked', 'This thread is locked.') end
if is_gone(comment) then forbid('deleted', 'It has been deleted.') end

notify_mentioned(args.writing, comment.postId, author, comment.mentions)
register_images(args.writing, '/comments/' .. comment.id)
change_comment(comment, {text = args.writing.text, mentions = args.writing.mentions, editedTime = NOW})
return comment
