#!lua
-- Confirms an address or, given a password (hashed), sets that and ends every token.
-- args: digest, purpose, password?. Refuses: link_expired.
--include accounts/mail/addresses
--include accounts/mail/links
--include accounts/tokens/revoke

local user = holder_of_link()
call('DEL', keys.mailed_link(args.digest))
call('HSET', keys.user(user.id), 'emailConfirmed', 1)
call('SADD', owners_of(user.email), user.id)
if args.password then
  write_hash(keys.user(user.id), {password = args.password, modifiedTime = NOW})
  revoke_all_tokens(user.id)
end
