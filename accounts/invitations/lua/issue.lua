#!lua
-- Issues an invitation. args: actor, digest, once?. Gives when it expires. Refuses: sign_up_closed, may_not_invite.
local Idempotency = require('core/idempotency')
local Users = require('accounts/actor')
local Trust = require('accounts/trust/trust')

local host, earlier = Users.acting(), Idempotency.earlier_result()
if earlier then return earlier end
if call('HGET', keys.site_settings(), 'sign_up') == 'closed' then refuse('sign_up_closed') end
if host.noInvites then refuse('may_not_invite') end
Trust.refuse_on_probation(host)
call('SET', keys.invitation(args.digest), host.id, 'EX', settings.INVITATION_LIFETIME)
local expires = math.floor(now + settings.INVITATION_LIFETIME)
Idempotency.remember(expires)
return expires
