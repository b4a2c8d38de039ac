#!lua
-- Saves a comment for later, or drops it from the saved ones. args: actor, id, saved. Refuses: deleted.
local Events = require('core/events')
local Users = require('accounts/actor')
local Comments = require('posts/comments/record')
local Visibility = require('posts/visibility')

local user = Users.acting()
if not args.saved and call('ZREM', keys.saved_comments(user.id), args.id) == 1 then return call('ZREM', keys.saved_by_post(user.id), args.id) end
local comment = Comments.in_shown_thread(args.id)
if not args.saved then return end
if not Visibility.is_shown(comment) then refuse('deleted') end
call('ZADD', keys.saved_comments(user.id), 'NX', NOW, comment.id)
call('ZADD', keys.saved_by_post(user.id), comment.postId, comment.id)
Events.tell_listeners('CommentSaved', comment)
