#!lua flags=allow-oom
-- Ends one of a user's tokens, or all of them and their private feed address. args: user, token?
local FeedAddress = require('accounts/feed_address/address')
local Tokens = require('accounts/tokens/revoke')

if not args.token then
  FeedAddress.revoke(args.user)
  return Tokens.revoke_all(args.user)
end
if not Tokens.revoke(args.user, args.token) then refuse('no_such_token') end
