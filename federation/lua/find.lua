#!lua flags=no-writes
-- What has an ActivityPub id here. args: address, or known_as. Gives kind and id, and for a post or a comment what `Copy` needs.
local Buckets = require('core/buckets')
local Items = require('posts/items')
local Visibility = require('posts/visibility')

local kind, id = string.match(args.known_as or Buckets.get(keys.federated_ids, args.address) or '', '(%a+) (%d+)')
if kind ~= 'post' and kind ~= 'comment' then return kind and {kind = kind, id = tonumber(id)} end

local key = (kind == 'post' and keys.post or keys.comment)(id)
local sealed = Items.sealed(key)
local item = sealed or Visibility.read(key)
if not item then return nil end
local post_id, address, activity, time, removed_there = unpack(call('HMGET', key, 'postId', 'federatedId', 'activityId', 'federatedTime', 'removedThere'))
return {kind = kind, id = tonumber(id), copy = {
  post_id = tonumber(post_id or id), user_id = tonumber(item.userId), address = address or '', activity_id = activity or '',
  time = tonumber(time or 0), removed_there = removed_there or '', is_held = Visibility.is_held(item), is_gone = Visibility.is_gone(item),
  section_id = tonumber(call('HGET', keys.post(post_id or id), 'section') or 0) or 0,
}}
