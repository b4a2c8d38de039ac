#!lua
-- Publishes some of the scheduled posts whose time has come. One whose author could no longer submit it waits for a moderator.
-- args: count. Gives true if there may be more.
local Site = require('core/site')
local Users = require('accounts/actor')
local Lifecycle = require('posts/lifecycle')
local Listing = require('posts/listing')
local Posts = require('posts/record')
local Scheduling = require('posts/scheduling')
local Sections = require('posts/sections/record')

local due = Site.is_read_only() and {} or call('ZRANGE', keys.scheduled(), '-inf', NOW, 'BYSCORE', 'LIMIT', 0, args.count)
for _, id in ipairs(due) do
  local post = Posts.read(id)
  local author = Users.get(post.userId)
  local is_stopped = author.status or Scheduling.is_banned(post) or Sections.obstacle(Sections.of(post), author, true)
    or Listing.holder_of(post.canonical, id)
  Lifecycle.change(post, is_stopped and {state = 'held', heldFor = 'scheduled'} or {state = 'published'})
end
return #due == args.count
