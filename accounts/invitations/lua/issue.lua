#!lua
-- Issues an invitation. args: actor, digest. Gives when it expires. Refuses: sign_up_closed.
--include accounts/actor

local host = acting_user()
if call('HGET', keys.site_settings(), 'sign_up') == 'closed' then
  forbid('sign_up_closed', 'This site is not taking new members.')
end
call('SET', keys.invitation(args.digest), host.id, 'EX', settings.INVITATION_LIFETIME)
return now + settings.INVITATION_LIFETIME
