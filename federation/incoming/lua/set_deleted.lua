#!lua flags=allow-oom
-- A remote author deletes an item, or brings it back. args: id, deleted, activity?
local Users = require('accounts/actor')
local Comments = require('posts/comments/record')
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')

local item = Posts.read(args.id) or Comments.get(args.id)
local is_erased = item.erased or call('HEXISTS', keys.post(item.id), 'erased') == 1
if is_erased or (item.deleted == '1') == args.deleted then return end
if not args.deleted and Users.is_banned(Users.get(item.userId)) then return end
local changes = {deleted = args.deleted and '1' or '0', activityId = args.activity}
-- A deleted post leaves the queue, and must not come back past it.
if args.deleted and item.state == 'held' and not item.postId then changes.wasHeld = '1' end
if not args.deleted and call('HGET', keys.post(item.id), 'wasHeld') == '1' then changes.state, changes.wasHeld = 'held', '0' end
Lifecycle.change(item, changes)
