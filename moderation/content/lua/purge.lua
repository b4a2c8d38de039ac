#!lua flags=allow-oom
-- Removes some of what a spammer wrote. args: user, and items (post and comment ids) or channel
local Comments = require('posts/comments/record')
local Items = require('posts/items')
local Posts = require('posts/record')
local Removal = require('moderation/content/removal')
local Targets = require('moderation/targets')

for _, id in ipairs(args.items or {}) do
  call('HDEL', keys.post(id), 'removedBy') -- so that a section's moderators can't restore it
  call('HDEL', Items.open(keys.comment(id)), 'removedBy')
  local post = Posts.read(id)
  Removal.set_item_removed(post or Comments.get(id), true)
  Targets.close_case(post and 'post' or 'comment', id)
end

for _, id in ipairs(args.channel and call('LRANGE', keys.board(args.channel), 0, -1) or {}) do
  if call('HGET', keys.message(id), 'userId') == tostring(args.user) then
    call('HDEL', keys.message(id), 'removedBy')
    Removal.set_message_removed(read_hash(keys.message(id)), true)
    Targets.close_case('message', id)
  end
end
