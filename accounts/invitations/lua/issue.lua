#!lua
-- Issues an invitation. args: actor, digest, uses, seconds, label, mail? {address, seed, language}, once?
-- Gives when it expires. Refuses: sign_up_closed, may_not_invite, too_many_invitations.
local Events = require('core/events')
local Idempotency = require('core/idempotency')
local Users = require('accounts/actor')
local Trust = require('accounts/trust/trust')

local MOST_OPEN = 1000

local host, earlier = Users.acting(), Idempotency.earlier_result()
if earlier then return earlier end
if call('HGET', keys.site_settings(), 'sign_up') == 'closed' then refuse('sign_up_closed') end
if host.noInvites then refuse('may_not_invite') end
Trust.refuse_on_probation(host)
local open = keys.open_invitations(host.id)
if call('HLEN', open) >= MOST_OPEN then refuse('too_many_invitations', {limit = MOST_OPEN}) end

local ends = math.floor(now + args.seconds)
call('SET', keys.invitation(args.digest), host.id, 'EX', args.seconds)
call('HSET', open, args.digest, cjson.encode({uses = args.uses, left = args.uses, ends = ends, label = args.label}))
if args.mail then
  args.mail.host_id, args.mail.seconds = args.actor, args.seconds
  Events.emit('InvitedByMail', args.mail)
end
Idempotency.remember(ends)
return ends
