#!lua
-- An author's edit. args: actor, id, writing, screen?, fields?. Gives the record. Refuses: deleted.
local Images = require('core/images')
local Users = require('accounts/actor')
local Restrictions = require('accounts/restrictions/checks')
local Comments = require('posts/comments/record')
local Holding = require('posts/holding/holding')
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')
local Sections = require('posts/sections/record')
local Visibility = require('posts/visibility')

local author, comment = Users.acting(), Comments.get(args.id)
Restrictions.refuse_if_blocked(author)
Sections.refuse_unless_writable(Posts.section_of(comment.id), author)
if call('HGET', keys.post(Posts.main_id(comment.postId)), 'locked') == '1' then refuse('thread_locked') end
if Visibility.is_gone(comment) then refuse('deleted') end
Holding.refuse_unless_allowed(author, args.writing)

local cause = Holding.cause_of_edit(comment, author, args.screen)
Images.register_all(args.writing, '/comments/' .. comment.id)
local changes = {text = args.writing.text, mentions = args.writing.mentions, editedTime = NOW, state = cause and 'held', heldFor = cause}
for field, value in pairs(args.fields or {}) do changes[field] = value end
Lifecycle.change(comment, changes)
return comment
