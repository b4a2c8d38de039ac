#!lua
-- Confirms a new address, approves it from the former one, or resets the password.
-- args: digest, purpose; for a reset, password (hashed) and unlink (providers).
-- Gives the link's own purpose. Refuses: link_expired.
local Addresses = require('accounts/mail/addresses')
local MailedLinks = require('accounts/mail/links')
local Identities = require('accounts/social/link')
local FeedAddress = require('accounts/feed_address/address')
local Tokens = require('accounts/tokens/revoke')

local user, purpose = MailedLinks.holder(args.digest, args.purpose)
call('DEL', keys.mailed_link(args.digest))
if purpose ~= 'reset' then
  Addresses.set(user, {
    email = user.email, formerEmail = user.formerEmail,
    emailConfirmed = purpose == 'confirm' and 1 or user.emailConfirmed,
    emailApproved = purpose == 'approve' and 1 or user.emailApproved,
  })
  if purpose == 'confirm' then call('HDEL', keys.user(user.id), 'clearedAvatar') end
  return purpose
end

-- Whoever had the account meanwhile may have begun to replace the address.
Addresses.set(user, {email = Addresses.for_resets(user), emailConfirmed = 1})
write_hash(keys.user(user.id), {password = args.password, modifiedTime = NOW})
call('HDEL', keys.user(user.id), 'passwordUnproven')
Tokens.revoke_all(user.id)
FeedAddress.revoke(user.id)
for _, provider in ipairs(args.unlink) do Identities.unlink(user, provider) end
Addresses.tell_owner(user, 'password')
return purpose
