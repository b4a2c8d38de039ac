#!lua
-- An author's edit. args: actor, id, writing. Gives the record. Refuses: deleted.
local Images = require('core/images')
local Users = require('accounts/actor')
local Restrictions = require('accounts/restrictions/checks')
local Comments = require('posts/comments/record')
local Mentions = require('posts/mentions')
local Posts = require('posts/record')

local author, comment = Users.acting(), Comments.get(args.id)
Restrictions.refuse_if_blocked(author)
if call('HGET', keys.post(comment.postId), 'locked') == '1' then refuse('thread_locked') end
if Posts.is_gone(comment) then refuse('deleted') end

Mentions.notify(args.writing, comment.postId, author, comment.mentions, comment)
Images.register_all(args.writing, '/comments/' .. comment.id)
Comments.change(comment, {text = args.writing.text, mentions = args.writing.mentions, editedTime = NOW})
return comment
