#!lua flags=allow-oom
-- A remote author deletes an item, or brings it back. args: id, deleted, activity?
local Comments = require('posts/comments/record')
local Lifecycle = require('posts/lifecycle')
local Posts = require('posts/record')

local item = Posts.read(args.id) or Comments.get(args.id)
local is_erased = item.erased or call('HEXISTS', keys.post(item.id), 'erased') == 1
if is_erased or (item.deleted == '1') == args.deleted then return end
Lifecycle.change(item, {deleted = args.deleted and '1' or '0', activityId = args.activity})
