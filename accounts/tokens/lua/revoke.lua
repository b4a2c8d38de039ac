#!lua flags=allow-oom
-- Ends one of a user's tokens, or all of them. args: user, token?
local Tokens = require('accounts/tokens/revoke')

if not args.token then return Tokens.revoke_all(args.user) end
if not Tokens.revoke(args.user, args.token) then refuse('no_such_token') end
