#!lua
-- Delivers a post to one batch of those who follow its author at this instant, so that arriving
-- late can undo no unfollow or deletion. args: post, cursor?, count. Gives the next cursor, if any.
local Paging = require('core/paging')
local Posts = require('posts/record')
local Timelines = require('posts/timeline/deliver')
local Visibility = require('posts/visibility')

local post = Posts.read(args.post)
if not (post and Visibility.is_public(post)) then return end
if not args.cursor then Timelines.deliver({post.userId}, post) end
local followers = keys.followers(post.userId)
local first = Paging.position_after(followers, args.cursor)
local last = first + args.count - 1
Timelines.deliver(call('ZREVRANGE', followers, first, last), post)
local last_entry = Paging.entries_from(followers, last, 1)[1]
return last_entry and last_entry.cursor
