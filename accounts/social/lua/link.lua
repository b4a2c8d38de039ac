#!lua
-- args: actor, identity. Refuses: identity_taken, provider_linked.
--include accounts/actor
--include accounts/social/link

local user = acting_user()
refuse_if_linked(args.identity)
if call('HEXISTS', keys.user_identities(user.id), args.identity.provider) == 1 then
  conflict('provider_linked', 'Unlink your other identity at this provider first.')
end
link_identity(user.id, args.identity)
tell_owner(user, 'linked', args.identity.provider)
