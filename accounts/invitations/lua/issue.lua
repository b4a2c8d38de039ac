#!lua
-- Issues an invitation. args: actor, digest, once?. Gives when it expires. Refuses: sign_up_closed.
--include core/idempotency
--include accounts/actor

local host, earlier = acting_user(), already_created()
if earlier then return earlier end
if call('HGET', keys.site_settings(), 'sign_up') == 'closed' then
  forbid('sign_up_closed', 'This site is not taking new members.')
end
call('SET', keys.invitation(args.digest), host.id, 'EX', settings.INVITATION_LIFETIME)
local expires = math.floor(now + settings.INVITATION_LIFETIME)
remember_created(expires)
return expires
