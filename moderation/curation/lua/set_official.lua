#!lua flags=allow-oom
-- Marks a comment by staff as speaking for the site, or not. args: actor, id, official, reason. Refuses: not_by_staff.
local Log = require('core/audit')
local Users = require('accounts/actor')
local Comments = require('posts/comments/record')

local moderator, comment = Users.acting(), Comments.get(args.id)
if (comment.official == '1') == args.official then return end
if args.official and not Users.is_staff(Users.get(comment.userId)) then refuse('not_by_staff') end
Comments.write(comment, {official = args.official and '1' or '0'})
Log.write(moderator, args.official and 'set_official' or 'unset_official', {id = comment.id}, args.reason)
