#!lua
-- Keeps a reply for its author to confirm. args: actor, id, draft, limit, lifetime. Refuses: too_many_mail_drafts.
local Events = require('core/events')
local Users = require('accounts/actor')

local key = keys.mail_drafts(Users.acting().id)
if call('HEXISTS', key, args.id) == 1 then return end
if call('HLEN', key) >= args.limit then refuse('too_many_mail_drafts', {limit = args.limit}) end
args.draft.time = now
call('HSET', key, args.id, cjson.encode(args.draft))
call('EXPIRE', key, args.lifetime)
Events.emit('MailDraftKept', {user_id = args.actor, draft_id = args.id})
