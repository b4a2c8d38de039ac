#!lua
-- Pins a post, or unpins it. args: actor, id, reason, pin? (tag, label, ends?), limit. Refuses: deleted, too_many_pins.
local Log = require('core/audit')
local Users = require('accounts/actor')
local Posts = require('posts/record')
local Visibility = require('posts/visibility')
local Pins = require('moderation/curation/pins')

local moderator, post, pin = Users.acting(), Posts.published(args.id, true), args.pin
if not pin then
  if Pins.remove(post.id) then Log.write(moderator, 'unpinned_post', {id = post.id}, args.reason) end
  return
end
if not Visibility.is_listed(post) then refuse('deleted') end
for _, id in ipairs(call('HKEYS', keys.pins())) do
  if id == post.id or not Visibility.is_listed(Posts.read(id)) then Pins.remove(id) end
end
if call('HLEN', keys.pins()) >= args.limit then refuse('too_many_pins', {limit = args.limit}) end
call('HSET', keys.pins(), post.id, pin.tag)
if pin.ends then call('ZADD', keys.pin_ends(), pin.ends, post.id) end
Posts.write(post, {pinned = '1', pinLabel = pin.label})
Log.write(moderator, 'pinned_post', {id = post.id}, args.reason)
