#!lua flags=allow-oom
-- Publishes a held post or comment. args: actor, kind, id, reason, seen?. Refuses: deleted, changed_meanwhile, duplicate_url.
local Users = require('accounts/actor')
local Listing = require('posts/listing')
local Scheduling = require('posts/scheduling')
local Visibility = require('posts/visibility')
local Hiding = require('moderation/reports/hiding')
local Weight = require('moderation/reports/weight')
local Seen = require('moderation/seen')
local Targets = require('moderation/targets')
local Approval = require('moderation/waiting/approval')

local moderator = Targets.moderator_of(args.kind, args.id)
local item = Targets.read(args.kind, args.id) or refuse('no_such_' .. args.kind)
if Visibility.is_gone(item) then refuse('deleted') end
if not Visibility.is_held(item) then return end
Seen.refuse_if_changed(item, args.seen)
Targets.refuse_if_reported(moderator, args.kind, args.id)
if item.heldFor == 'scheduled' and not Users.is_staff(moderator) and Scheduling.is_banned(item) then refuse('overruled') end
if Approval.is_duplicate(item) then Listing.refuse_duplicate(item.canonical, item.id) end
if item.heldFor == 'reports' then
  Weight.settle(args.kind, item.id, false)
  Hiding.undo(item)
  return Approval.log(moderator, item, args.reason)
end
-- One approval by the site's staff is all that probation asks for.
local is_first = Users.is_staff(moderator)
  and call('HEXISTS', keys.user(item.userId), 'newcomer') == 1 and call('HSETNX', keys.user(item.userId), 'approved', 1) == 1
Approval.publish(item)
Approval.log(moderator, item, args.reason)
if is_first then Approval.release_probation(moderator, item.userId) end
