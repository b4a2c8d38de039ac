#!lua flags=allow-oom
-- Publishes a held post or comment. args: actor, kind, id, reason. Refuses: deleted, duplicate_url.
local Log = require('core/audit')
local Users = require('accounts/actor')
local Inbox = require('accounts/inbox/inbox')
local Holding = require('posts/holding/holding')
local Release = require('posts/holding/release')
local Targets = require('moderation/targets')
local Listing = require('posts/listing')
local Hiding = require('moderation/reports/hiding')
local Weight = require('moderation/reports/weight')

local moderator, item = Users.acting(), Targets.read(args.kind, args.id) or refuse('no_such_' .. args.kind)
if item.deleted == '1' or item.removed == '1' then refuse('deleted') end
if not Holding.waits(item) then return end
Targets.refuse_if_reported(moderator, args.kind, args.id)
if item.canonical and not item.publishedTime then Listing.refuse_duplicate(item.canonical, item.id) end
if item.heldFor == 'reports' then
  Weight.settle(args.kind, item.id, false)
  Hiding.undo(item)
else
  local is_first = call('HEXISTS', keys.user(item.userId), 'newcomer') == 1 and call('HSETNX', keys.user(item.userId), 'approved', 1) == 1
  Release.publish(item)
  -- One approval is all that probation asks for.
  for _, id in ipairs(is_first and call('ZRANGE', keys.user_unlisted(item.userId), -100, -1) or {}) do
    local other = Targets.read('post', id) or Targets.read('comment', id)
    if other.heldFor == 'probation' and Holding.waits(other) then Release.publish(other) end
  end
end
Log.write(moderator, 'approved_' .. args.kind, {id = item.id}, args.reason, item.userId)
if args.kind == 'post' then Inbox.add(item.userId, {kind = 'moderation', post = item.id, event = 'approved_post'}) end
