#!lua flags=allow-oom
-- Erases an account, a post, a comment or a picture, and notes that for good. A worker follows its traces.
-- args: kind, id, created, names?, own_keys?, and actor and reason unless a restore has undone it. Gives the worker's payload.
local Events = require('core/events')
local Users = require('accounts/actor')
local Closing = require('accounts/closing')
local Erasing = require('posts/erasing')
local ImageBlocks = require('posts/images/blocks')
local Items = require('posts/items')
local Posts = require('posts/record')
local SectionLog = require('posts/sections/log')
local Targets = require('moderation/targets')

local admin, entry = args.actor and Users.acting(), table.concat({args.kind, args.id, args.created}, ' ')
local key = ({user = keys.user, post = keys.post, comment = keys.comment, picture = keys.image, upload = keys.image})[args.kind](args.id)
local item, names, erase = Items.read(key), args.names or '', {}
local payload = {kind = args.kind, item_id = args.id}

local function forget_text(kind, text)
  local text_key = (kind == 'post' and keys.post or keys.comment)(text.id)
  call('HDEL', text_key, 'removalReason', 'pinLabel')
  call('HSET', text_key, 'erased', 1)
  Targets.close_case(kind, text.id)
end

function erase.user()
  payload.former_name = item.username
  if not admin and item.role == 'admin' then -- in an old backup they may be the last one
    call('SREM', keys.role_holders('admin'), item.id)
    item.role = 'member'
  end
  if item.status ~= 'closed' then Closing.close(item, true, args.own_keys) end
  names = args.names or NOW .. ' ' .. (call('HGET', key, 'nameDigests') or '?')
  call('DEL', keys.user_history(item.id))
end

function erase.post(post)
  Erasing.post(post)
  forget_text('post', post)
  call('DEL', keys.suggestions(post.id))
  call('ZREM', keys.open_suggestions(), post.id)
  local draft = Posts.read(call('GET', keys.converted_to(post.id)) or 0)
  if draft and draft.state ~= 'published' then erase.post(draft) end
end

function erase.comment(comment)
  Erasing.comment(comment)
  forget_text('comment', comment)
end

-- One that only an erased text showed. Unlike a picture that is erased by itself, it isn't blocked.
function erase.upload() end

function erase.picture()
  if item.uploadChecksum then return ImageBlocks.block_upload(args.id) end
  payload.checksum = item.status ~= 'Blocked' and ImageBlocks.block_address(args.id) or nil
  if payload.checksum then ImageBlocks.block_checksum(args.id, payload.checksum) end
end

-- After a restore, its id may be free, or another's.
local is_there = item and (not item.createdTime or math.floor(item.createdTime) == args.created)
if is_there then
  erase[args.kind](item)
  Events.emit('Erased', payload)
end
if call('HSETNX', keys.erasures(), entry, names) == 1 and admin then
  local is_text = args.kind == 'post' or args.kind == 'comment'
  SectionLog.write(is_text and Posts.section_of(args.id) or nil, admin, 'erased_' .. args.kind, {id = is_text and item.id or nil}, args.reason)
end
return is_there and payload
