#!lua
-- Casts, changes or withdraws a vote on a post. args: actor, as_staff, id, value
-- Gives {the record, when the voter last read it, their mutes}.
-- Refuses: post_deleted, own_post, downvote_karma, vote_too_old.
local Users = require('accounts/actor')
local Posts = require('posts/record')
local Voting = require('posts/votes/rules')

local voter = Users.acting()

if Voting.on_post(voter, args) then Posts.note_change(args.id) end
return {call('HGETALL', keys.post(args.id)), call('GET', keys.reading(args.id, voter.id)), call('SMEMBERS', keys.mutes(voter.id))}
