#!lua
-- Confirms a new address, approves it from the former one, or resets the password.
-- args: digest, purpose; for a reset, password (hashed) and unlink (providers).
-- Gives the link's own purpose. Refuses: link_expired.
--include accounts/mail/addresses
--include accounts/mail/links
--include accounts/social/link
--include accounts/tokens/revoke

local user, purpose = holder_of_link()
call('DEL', keys.mailed_link(args.digest))
if purpose ~= 'reset' then
  set_addresses(user, {
    email = user.email, formerEmail = user.formerEmail,
    emailConfirmed = purpose == 'confirm' and 1 or user.emailConfirmed,
    emailApproved = purpose == 'approve' and 1 or user.emailApproved,
  })
  if purpose == 'confirm' then call('HDEL', keys.user(user.id), 'clearedAvatar') end
  return purpose
end

-- Whoever had the account meanwhile may have begun to replace the address.
set_addresses(user, {email = reset_address(user), emailConfirmed = 1})
write_hash(keys.user(user.id), {password = args.password, modifiedTime = NOW})
call('HDEL', keys.user(user.id), 'passwordUnproven')
revoke_all_tokens(user.id)
for _, provider in ipairs(args.unlink) do unlink_identity(user, provider) end
tell_owner(user, 'password')
return purpose
