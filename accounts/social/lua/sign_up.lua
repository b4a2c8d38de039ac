#!lua
-- Makes an account for an identity. args: identity, and those of accounts/create.
--include accounts/create
--include accounts/social/link

refuse_if_linked(args.identity)
local user = create_user()
link_identity(user.id, args.identity)
return user
