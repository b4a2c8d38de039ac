#!lua
-- An author's edit. args: actor, id, writing, screen?. Gives the record. Refuses: deleted.
local Images = require('core/images')
local Users = require('accounts/actor')
local Restrictions = require('accounts/restrictions/checks')
local Comments = require('posts/comments/record')
local Mentions = require('posts/mentions')
local Posts = require('posts/record')
local Holding = require('posts/holding/holding')

local author, comment = Users.acting(), Comments.get(args.id)
Restrictions.refuse_if_blocked(author)
if call('HGET', keys.post(Comments.main_post_id(comment) or comment.postId), 'locked') == '1' then refuse('thread_locked') end
if Posts.is_gone(comment) and not Holding.waits(comment) then refuse('deleted') end
Holding.refuse_unless_allowed(author, args.writing)

local cause = Holding.cause(author, args.screen, comment.postId)
if cause then
  Comments.change(comment, {held = '1', heldFor = cause})
  Comments.relist(comment)
end
if comment.held ~= '1' then Mentions.notify(args.writing, comment.postId, author, comment.mentions, comment) end
Images.register_all(args.writing, '/comments/' .. comment.id)
Comments.change(comment, {text = args.writing.text, mentions = args.writing.mentions, editedTime = NOW})
return comment
