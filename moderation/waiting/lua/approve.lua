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
if item.canonical and not item.publishedTime then Listing.refuse_duplicate(item.canonical, item.id) end
if item.heldFor == 'probation' then call('HSET', keys.user(item.userId), 'approved', 1) end
if item.heldFor == 'reports' then
  Weight.settle(args.kind, item.id, false)
  Hiding.undo(item)
else
  Release.publish(item)
end
Log.write(moderator, 'approved_' .. args.kind, {id = item.id}, args.reason, item.userId)
if args.kind == 'post' then Inbox.add(item.userId, {kind = 'moderation', post = item.id, event = 'approved_post'}) end
