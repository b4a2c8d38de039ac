#!lua flags=allow-oom
-- Ends one of a user's tokens, or all of them. args: user, token?
--include accounts/tokens/revoke

if not args.token then return revoke_all_tokens(args.user) end
if not revoke_token(args.user, args.token) then missing('token') end
