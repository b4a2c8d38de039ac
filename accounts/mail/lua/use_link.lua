#!lua
-- Confirms an address or, given a password (hashed), sets that and ends every token.
-- args: digest, purpose, password?. Refuses: link_expired.
--include accounts/mail/addresses
--include accounts/tokens/revoke

local link = read_hash(keys.mailed_link(args.digest))
local user = link and link.purpose == args.purpose and read_hash(keys.user(link.user))
if not (user and user.email == link.email) or (args.password and user.password ~= link.password) then
  refuse(404, 'link_expired', 'This link has been used or has expired.')
end

call('DEL', keys.mailed_link(args.digest))
call('HSET', keys.user(user.id), 'emailConfirmed', 1)
call('SADD', owners_of(user.email), user.id)
if args.password then
  write_hash(keys.user(user.id), {password = args.password, modifiedTime = NOW})
  revoke_all_tokens(user.id)
end
