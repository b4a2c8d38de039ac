#!lua
-- Makes a post the home page's headline, or ends that. args: actor, id, featured, reason. Refuses: deleted.
local Log = require('core/audit')
local Users = require('accounts/actor')
local Posts = require('posts/record')
local Visibility = require('posts/visibility')

local moderator, post = Users.acting(), Posts.published(args.id)
if (call('GET', keys.headline()) == post.id) == args.featured then return end
if args.featured then
  if not Visibility.is_public(post) then refuse('deleted') end
  call('SET', keys.headline(), post.id)
else
  call('DEL', keys.headline())
end
Log.write(moderator, args.featured and 'gave_headline' or 'took_headline', {id = post.id}, args.reason)
