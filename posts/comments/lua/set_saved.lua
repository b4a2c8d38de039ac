#!lua
-- Saves a comment for later, or drops it from the saved ones. args: actor, id, saved. Refuses: deleted.
local Users = require('accounts/actor')
local Comments = require('posts/comments/record')
local Visibility = require('posts/visibility')

local user, comment = Users.acting(), Comments.get(args.id)
if not args.saved then
  call('ZREM', keys.saved_comments(user.id), comment.id)
  call('ZREM', keys.saved_by_post(user.id), comment.id)
  return
end
if not Visibility.is_public(Comments.in_public_thread(comment.id)) then refuse('deleted') end
call('ZADD', keys.saved_comments(user.id), 'NX', NOW, comment.id)
call('ZADD', keys.saved_by_post(user.id), comment.postId, comment.id)
