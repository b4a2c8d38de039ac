#!lua
-- Tells one batch of a post's subscribers of a comment on its page. args: post, comment, cursor?, count
-- Gives the next batch's cursor, if there may be one.
local Paging = require('core/paging')
local Users = require('accounts/actor')
local Comments = require('posts/comments/record')
local Posts = require('posts/record')
local CommentNotes = require('notifications/comments')
local Dashboard = require('notifications/dashboard/notify')

local comment = Comments.get(args.comment)
local author, written = Users.get(comment.userId), tonumber(comment.createdTime)
local batch = Paging.entries_after(keys.subscribers(args.post), args.cursor, args.count)
for _, subscriber in ipairs(batch) do
  if tonumber(subscriber.score) <= written then
    Dashboard.notify(subscriber.id, comment.postId, author, written)
    local is_read = tonumber(call('GET', keys.reading(Posts.main_id(comment.postId), subscriber.id)) or 0) > written
    if not is_read then CommentNotes.add(subscriber.id, 'comment', comment) end
  end
end
if #batch == args.count then return batch[#batch].cursor end
