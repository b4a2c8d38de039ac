#!lua
-- Casts, changes or withdraws a vote on a comment. args: actor, as_staff, id, value. Gives the record.
-- Refuses: comment_deleted, own_comment, downvote_karma, comment_too_old.
local Users = require('accounts/actor')
local Posts = require('posts/record')
local Voting = require('posts/votes/rules')

local changed, comment = Voting.on_comment(Users.acting(), args)
if changed then Posts.note_change(comment.id) end
return comment
